"""Registering an LMS, by hand or by a link that its administrator pastes in."""

import json
import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from quizsite.accounts.models import digest
from quizsite.lms.lti.addresses import host_of
from quizsite.lms.lti.claims import Json, address, identifier, part, text
from quizsite.lms.lti.tool import PLATFORM, TOOL, Tool
from quizsite.lms.models import Platform, RegistrationLink
from quizzes.refusal import Refusal

LINK_LIFE = timedelta(days=7)


def save_platform(platform: Platform) -> None:
    platform.keys, platform.keys_asked_at, platform.rests_until = [], None, None
    platform.refused_deployments = [
        each for each in platform.refused_deployments if each not in platform.deployments
    ]
    platform.save()


def accept_deployment(platform: Platform, deployment: str) -> None:
    if deployment in platform.refused_deployments:
        platform.deployments.append(deployment)
        save_platform(platform)


def remove_platform(platform: Platform) -> None:
    if platform.contexts.exists():
        raise Refusal(_("Courses are connected through this LMS. Turn it off instead."))
    platform.delete()


def new_registration_link() -> str:
    secret, now = secrets.token_urlsafe(24), timezone.now()
    RegistrationLink.objects.filter(expires_at__lte=now).delete()
    RegistrationLink.objects.create(digest=digest(secret), expires_at=now + LINK_LIFE)
    return reverse("lti_register", args=[secret])


def find_registration_link(secret: str) -> RegistrationLink:
    link = RegistrationLink.objects.filter(digest=digest(secret), expires_at__gt=timezone.now()).first()
    if link is None:
        advice = _("This link was used, or is over a week old. The owner of this Quizsite can make another.")
        raise Refusal(advice, status=404)
    return link


def register(link: RegistrationLink, configuration_url: str, token: str, tool: Tool) -> Platform:
    """An LMS that names others' addresses as its own could pose as them, so it waits for the owner."""
    configuration = _exchange("GET", configuration_url, is_trusted=True)
    platform = Platform(
        issuer=identifier(configuration, "issuer"),
        login_url=address(configuration, "authorization_endpoint"),
        token_url=address(configuration, "token_endpoint"),
        keys_url=address(configuration, "jwks_uri"),
        token_audience=text(configuration, "authorization_server", 500),
    )
    endpoint, host = address(configuration, "registration_endpoint"), host_of(configuration_url)
    if not (endpoint and all(0 < len(each) <= 500 for each in platform.addresses)):
        raise Refusal(_("The LMS's OpenID configuration lacks an address that LTI needs."), status=400)
    product = text(part(configuration, PLATFORM), "product_family_code", 30).capitalize()
    platform.name = f"{product} {host}".strip()[:100]
    platform.is_active = configuration_url.startswith(platform.issuer.rstrip("/") + "/") and all(
        host_of(each) == host for each in platform.addresses
    )
    answer = _exchange(
        "POST", endpoint, token, tool.registration(configuration), is_trusted=host_of(endpoint) == host
    )
    platform.client_id = identifier(answer, "client_id")
    if not platform.client_id:
        raise Refusal(_("The LMS gave no client ID."), status=400)
    deployment = identifier(part(answer, TOOL), "deployment_id") or identifier(answer, "deployment_id")
    platform.deployments = [deployment] if deployment else []
    return _store(link, platform)


@transaction.atomic
def _store(link: RegistrationLink, platform: Platform) -> Platform:
    if not RegistrationLink.objects.filter(pk=link.pk).delete()[0]:
        raise Refusal(_("This link has just been used. Ask for a new one."))
    held = Platform.objects.filter(issuer=platform.issuer, client_id=platform.client_id).first()
    if held and held.addresses != platform.addresses:
        raise Refusal(
            _("This LMS is registered already, with other addresses. Quizsite's owner can edit them.")
        )
    if held:
        held.deployments = sorted({*held.deployments, *platform.deployments})
    save_platform(held or platform)
    return held or platform


def _exchange(
    method: str, url: str, token: str = "", content: Json | None = None, *, is_trusted: bool
) -> Json:
    from quizsite.lms.lti.client import answered, json_object
    from quizsite.lms.outbound import Unreachable, send

    if not (token.isascii() and token.isprintable()):
        raise Refusal(_("The registration token cannot be read."), status=400)
    headers = {"Accept": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    body = json.dumps(content).encode() if content else None
    if body:
        headers["Content-Type"] = "application/json"
    try:
        reply = send(method, url, headers=headers, body=body, is_trusted=is_trusted)
    except Unreachable as problem:
        raise Refusal(_("Quizsite could not reach the LMS. %s") % problem, status=400) from None
    if not reply.is_success:
        raise Refusal(answered(reply), status=400)
    return json_object(reply)
