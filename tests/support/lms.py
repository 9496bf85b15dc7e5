"""An LMS on loopback. lti1p3platform makes and checks its messages; the rules for scores are Moodle's."""

import json
import re
import secrets
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from html import escape, unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.test import Client
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request

from tests.support.loopback import serving

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
SCOPE = "https://purl.imsglobal.org/spec/lti-"


@cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(private_key=True, password=None).decode(), key.export_to_pem().decode()


class Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self):
        return self._registration


class Query(Request):
    def build_metadata(self, query):
        return {"get_data": query, "form_data": {}}


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Message(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Lms:
    def __init__(self):
        self.registration = Registration().set_client_id("client-1").set_deployment_id("1")
        self.configuration = Configuration(registration=self.registration)
        self.use_key("first")
        self.url, self.registered, self.described = None, None, {}
        # What it would say of each course's people, and has been told.
        self.members, self.scores, self.posts, self.columns, self.chosen = {}, {}, [], [], []
        # By path or user: the status and body to answer with instead.
        self.failing = {}
        self.pending = {}
        self.fetch_tool_keys = None

    def use_key(self, name):
        private, public = key_pair(name)
        self.registration.set_platform_private_key(private).set_platform_public_key(public)

    @contextmanager
    def running(self, host="127.0.0.1"):
        with serving(self._respond) as port:
            self.url = f"http://{host}:{port}"
            self.registration.set_iss(self.url)
            yield self

    def registration_url(self, link):
        return (
            f"{link}?{urlencode({'openid_configuration': f'{self.url}/openid', 'registration_token': 'abc'})}"
        )

    def login_url(
        self, user, role="Learner", *, course="c1", link="1", custom=None, choosing=False, extra=None
    ):
        """`extra` has claims to add or replace."""
        hint = secrets.token_hex(4)
        self.pending[hint] = (user, role, course, link, custom, choosing, extra or {})
        login = Login(None, self.configuration)
        login.set_lti_message_hint(hint)
        return (login.set_deeplinking_launch_url() if choosing else login).initiate_login(user)

    def authenticate(self, query):
        """Like Moodle, it answers each login once."""
        assert query["redirect_uri"] in self.registered["redirect_uris"]
        assert (query["scope"], query["response_type"], query["response_mode"]) == (
            "openid",
            "id_token",
            "form_post",
        )
        user, role, course, link, custom, choosing, extra = self.pending.pop(query["lti_message_hint"])
        assert query["login_hint"] == user
        message = Message(Query(query), self.configuration)
        roles = [ROLE + role] if isinstance(role, str) else role
        message.set_user_data(user, roles, full_name=user.title(), email_address=f"{user}@school.example")
        message.set_launch_context_claim(course, context_title=f"Course {course}")
        message.set_nrps(f"{self.url}/members/{course}?type_id=1")
        if choosing:
            message.set_dl(f"{self.url}/chosen?course={course}", extra_data="opaque")
        else:
            message.set_resource_link_claim(link, title=f"Link {link}")
            message.set_ags(f"{self.url}/columns?type_id=1", f"{self.url}/columns/{course}-{link}?type_id=1")
            message.set_custom_parameters_claim(custom or {})
        message.set_extra_claims(extra)
        return message.lti_launch()

    def enrol(self, course="c1", **roles):
        self.members[course] = [
            {"user_id": user, "name": user.title(), "email": f"{user}@school.example", "roles": [role]}
            for user, role in roles.items()
        ]

    def read_choice(self, form):
        self._refresh_tool_keys()
        self.chosen = self.configuration.validate_deeplinking_resp(form)
        return self.configuration.tool_validate_and_decode(form["JWT"])

    def _refresh_tool_keys(self):
        self.registration.set_tool_key_set(self.fetch_tool_keys() if self.fetch_tool_keys else None)

    def _respond(self, request):
        url = urlsplit(request.path)
        name, *rest = url.path.strip("/").split("/")
        answer = self.failing.get(name) or getattr(self, f"_{name}", lambda *_: (404, {}))(
            request, dict(parse_qsl(url.query)), *rest
        )
        status, body, *headers = answer
        kind = {"Content-Type": "text/html" if isinstance(body, str) else "application/json"}
        request.reply(
            status, (body if isinstance(body, str) else json.dumps(body)).encode(), kind | dict(headers)
        )

    def _openid(self, request, query):
        paths = {"authorization": "auth", "token": "token", "registration": "register"}
        endpoints = {f"{name}_endpoint": f"{self.url}/{path}" for name, path in paths.items()}
        return 200, {"issuer": self.url, "jwks_uri": f"{self.url}/keys", **endpoints, **self.described}

    def _register(self, request, query):
        assert request.headers["Authorization"] == "Bearer abc"
        self.registered = tool = json.loads(request.body)
        if tool[TOOL]["domain"] != urlsplit(tool[TOOL]["target_link_uri"]).netloc:
            return 400, "domain_targetlinkuri_mismatch"
        choosing = next(each for each in tool[TOOL]["messages"] if each["type"] == "LtiDeepLinkingRequest")
        self.registration.set_oidc_login_url(tool["initiate_login_uri"]).set_tool_key_set_url(
            tool["jwks_uri"]
        )
        self.registration.set_launch_url(tool[TOOL]["target_link_uri"])
        self.registration.set_deeplink_launch_url(choosing["target_link_uri"])
        return 200, tool | {"client_id": self.registration.get_client_id(), TOOL: {"deployment_id": "1"}}

    def _keys(self, request, query):
        return 200, self.configuration.get_jwks()

    def _frame(self, request, query):
        frame = f'<iframe title="Tool" src="{escape(query["url"])}" width="100%" height="650"></iframe>'
        listener = "addEventListener('message', (event) => (document.title = event.data.subject))"
        return 200, f"<!doctype html><script>{listener}</script>{frame}"

    def _auth(self, request, query):
        form = self.authenticate(query)
        fields = "".join(
            f'<input type="hidden" name="{name}" value="{form[name]}">' for name in ("id_token", "state")
        )
        script = "<script>document.forms[0].submit()</script>"
        return 200, f'<form method="post" action="{form["launch_url"]}">{fields}</form>{script}'

    def _chosen(self, request, query):
        self.read_choice(dict(parse_qsl(request.body.decode())))
        return 200, "<p>Added to the course</p>"

    def _token(self, request, query):
        self._refresh_tool_keys()
        form = dict(parse_qsl(request.body.decode()))
        claims = self.configuration.tool_validate_and_decode(form["client_assertion"])
        assert (claims["sub"], claims["aud"]) == (self.registration.get_client_id(), f"{self.url}/token")
        return 200, self.configuration.get_access_token(form)

    def _require(self, request, query, scope):
        assert query["type_id"] == "1"
        assert self.configuration.validate_token(request.headers["Authorization"].split()[1], [SCOPE + scope])

    def _members(self, request, query, course):
        self._require(request, query, "nrps/scope/contextmembership.readonly")
        start, members = int(query.get("from", 0)), self.members.get(course, [])
        if failure := self.failing.get(f"members from {start}"):
            return failure
        following = f'<{self.url}/members/{course}?type_id=1&from={start + 2}>; rel="next"'
        return (
            200,
            {"members": members[start : start + 2]},
            *([("Link", following)] if members[start + 2 :] else []),
        )

    def _columns(self, request, query, column=None, scores=None):
        if column is None:
            self._require(request, query, "ags/scope/lineitem")
            if request.command == "GET":
                return 200, self.columns
            self.columns.append(json.loads(request.body) | {"id": f"{self.url}/columns/made?type_id=1"})
            return 201, self.columns[-1]
        self._require(request, query, "ags/scope/score")
        assert (scores, request.headers["Content-Type"]) == (
            "scores",
            "application/vnd.ims.lis.v1.score+json",
        )
        score = json.loads(request.body)
        self.posts.append(score)
        if failure := self.failing.get(score["userId"]):
            return failure
        earlier = self.scores.get((column, score["userId"]))
        if earlier and _second(earlier) >= _second(score):
            return 409, {"status": 409, "reason": "An earlier timestamp"}
        self.scores[column, score["userId"]] = score
        return 200, {}

    def grades(self, column="c1-1"):
        return {
            user: score.get("scoreGiven") for (where, user), score in self.scores.items() if where == column
        }


def _second(score):
    return int(datetime.fromisoformat(score["timestamp"]).timestamp())


def field(page, name):
    """The value of the input with this name or id."""
    return unescape(re.search(rf'(?:name|id)="{name}" value="([^"]*)"', page)[1])


class Visitor:
    """Someone of the LMS, with Django's test client for a browser."""

    def __init__(self, lms, user, role="Learner", **usual):
        self.lms, self.user, self.role, self.usual = lms, user, role, usual
        self.browser = Client(HTTP_HOST="localhost")

    def message(self, **options):
        """The form that the LMS would have the browser post."""
        sent = self.browser.get(self.lms.login_url(self.user, **{"role": self.role} | self.usual | options))
        assert sent.status_code == 302, sent.text
        form = self.lms.authenticate(dict(parse_qsl(urlsplit(sent["Location"]).query)))
        return {name: form[name] for name in ("id_token", "state")}

    def launch(self, **options):
        return self.post("/lti/launch/", self.message(**options))

    def post(self, path, data=None):
        return self.browser.post(path, data, follow=True)

    def page(self, path):
        return self.browser.get(path, follow=True).text

    def choose(self, form, **options):
        ticket = field(self.launch(choosing=True, **options).text, "ticket")
        return self.post("/lti/choice/", {"ticket": ticket, **form})

    def sit(self, quiz_id, answer="2/3", **options):
        """Answers the small quiz's second question, and returns the attempt's path."""
        self.launch(**options)
        path = self.browser.post(f"/quizzes/{quiz_id}/start/")["Location"]
        assert path.startswith("/attempts/")
        self.browser.put(f"{path}answers/2/", {"value": answer, "at": 0}, content_type="application/json")
        self.post(f"{path}submit/", {"action": "submit"})
        return path
