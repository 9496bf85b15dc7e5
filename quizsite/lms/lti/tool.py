"""How this site describes itself to an LMS."""

from dataclasses import dataclass
from math import ceil
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.translation import gettext as _

from quizsite.lms.lti.claims import CHOOSE_CONTENT, OPEN_LINK, SCOPES, Json, items, part

TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"
NAME = "Quizsite"
_CANVAS_PLACEMENTS = {
    "assignment_selection": CHOOSE_CONTENT,
    "link_selection": CHOOSE_CONTENT,
    "course_navigation": OPEN_LINK,
}


@dataclass(frozen=True)
class Tool:
    site: str

    @property
    def login_url(self) -> str:
        return self.site + reverse("lti_login")

    @property
    def launch_url(self) -> str:
        return self.site + reverse("lti_launch")

    @property
    def choose_url(self) -> str:
        return self.site + reverse("lti_choose")

    @property
    def keys_url(self) -> str:
        return self.site + reverse("lti_keys")

    def registration(self, configuration: Json) -> Json:
        supported = items(configuration, "scopes_supported") or SCOPES
        return {
            "application_type": "web",
            "response_types": ["id_token"],
            "grant_types": ["implicit", "client_credentials"],
            "token_endpoint_auth_method": "private_key_jwt",
            "client_name": NAME,
            "initiate_login_uri": self.login_url,
            "redirect_uris": [self.launch_url, self.choose_url],
            "jwks_uri": self.keys_url,
            "scope": " ".join(scope for scope in SCOPES if scope in supported),
            TOOL: {
                # With the port: Moodle compares it with the launch address.
                "domain": urlsplit(self.site).netloc,
                "description": _("Quizzes and exams made from your notes."),
                "target_link_uri": self.launch_url,
                "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
                "messages": [self._message(kind, configuration) for kind in (CHOOSE_CONTENT, OPEN_LINK)],
                "https://canvas.instructure.com/lti/privacy_level": "public",
            },
        }

    def _message(self, kind: str, configuration: Json) -> Json:
        offered = [
            str(placement)
            for each in items(part(configuration, PLATFORM), "messages_supported")
            if isinstance(each, dict) and each.get("type") == kind
            for placement in items(each, "placements")
        ]
        placements = [
            each
            for each in offered
            if each == "ContentArea" or _CANVAS_PLACEMENTS.get(each.rpartition("/")[2]) == kind
        ]
        message: Json = {"type": kind, "label": NAME, "target_link_uri": self._target(kind)}
        return message | ({"placements": placements} if placements else {})

    def _target(self, kind: str) -> str:
        return self.choose_url if kind == CHOOSE_CONTENT else self.launch_url

    def canvas_configuration(self) -> Json:
        placements = [
            {"placement": name, "message_type": kind, "target_link_uri": self._target(kind), "text": NAME}
            for name, kind in _CANVAS_PLACEMENTS.items()
        ]
        return {
            "title": NAME,
            "description": _("Quizzes and exams made from your notes."),
            "oidc_initiation_url": self.login_url,
            "target_link_uri": self.launch_url,
            "public_jwk_url": self.keys_url,
            "scopes": SCOPES,
            "extensions": [
                {
                    "domain": urlsplit(self.site).netloc,
                    "platform": "canvas.instructure.com",
                    "privacy_level": "public",
                    "settings": {"placements": placements},
                }
            ],
        }

    def course_item(self) -> Json:
        return {"type": "ltiResourceLink", "title": NAME, "url": self.launch_url}

    def quiz_item(self, title: str, key: str, max_score: float, product: str) -> Json:
        # Moodle's form takes whole points only. Each score names its own maximum, and the LMS scales it.
        is_whole = product == "moodle" or max_score.is_integer()
        column = {"label": title, "scoreMaximum": (ceil(max_score) if is_whole else max_score) or 1}
        return self.course_item() | {"title": title, "custom": {"quiz": key}, "lineItem": column}
