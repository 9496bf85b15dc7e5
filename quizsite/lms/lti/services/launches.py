"""From an LMS's request to a message that can be believed, once, in the browser that asked for it."""

import json
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core import signing
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from quizsite.accounts.models import digest
from quizsite.lms.lti.claims import CHOOSE_CONTENT, Json, Message, items, read_message
from quizsite.lms.models import Launch, Platform
from quizzes.refusal import Refusal
from quizzes.storable import storable

LOGIN_LIFE = timedelta(minutes=10)
CHOOSING_LIFE = timedelta(hours=2)
KEYS_LIFE = timedelta(hours=1)
# So that forged launches cannot keep the site fetching keys.
KEYS_PAUSE = timedelta(seconds=2)
LEEWAY_SECONDS = 60
_STATE = signing.Signer(salt="lti state")


@dataclass(frozen=True)
class Login:
    state: str
    # For the browser's cookie. The nonce is its digest.
    secret: str

    @property
    def nonce(self) -> str:
        return digest(self.secret)


@dataclass(frozen=True)
class Accepted:
    platform: Platform
    message: Message
    nonce: str
    # Known only to the browser that brought the message.
    ticket: str


def find_platform(issuer: str, client_id: str, deployment: str) -> Platform:
    found = list(Platform.objects.filter(issuer=storable(issuer)).order_by("-is_active", "-pk"))
    found = [each for each in found if client_id in ("", each.client_id)]
    return _in_use(
        next((each for each in found if deployment in each.deployments), found[0] if found else None)
    )


def _in_use(platform: Platform | None) -> Platform:
    if platform is None:
        raise Refusal(_("This LMS is not registered here. Quizsite's owner can add it."), status=403)
    if not platform.is_active:
        raise Refusal(_("This LMS is turned off here. Quizsite's owner can turn it on."), status=403)
    return platform


def begin_login(platform: Platform, now: datetime) -> Login:
    """Writes nothing: anybody can ask for one."""
    secret = secrets.token_urlsafe(24)
    return Login(_STATE.sign_object([platform.pk, digest(secret), int(now.timestamp())]), secret)


def accept(state: str, token: str, now: datetime) -> Accepted:
    try:
        platform_id, nonce, begun = _STATE.unsign_object(state)
    except signing.BadSignature:
        raise _again(_("This launch did not begin here.")) from None
    if now.timestamp() - begun > LOGIN_LIFE.total_seconds():
        raise _again(_("This launch has expired."))
    platform = _in_use(Platform.objects.filter(pk=platform_id).first())
    claims = _signed_claims(platform, token, now)
    _check(claims, platform, nonce, now)
    message = read_message(claims)
    _check_deployment(platform, message.deployment)
    ticket = secrets.token_urlsafe(24)
    try:
        with transaction.atomic():
            Launch.objects.create(
                platform=platform,
                nonce=nonce,
                ticket_digest=digest(ticket),
                claims=json.dumps(claims),
                created_at=now,
            )
    except IntegrityError:
        raise _again(_("This launch has been used already.")) from None
    return Accepted(platform, message, nonce, ticket)


def find_launch(ticket: str, kind: str, now: datetime) -> Accepted:
    life = CHOOSING_LIFE if kind == CHOOSE_CONTENT else LOGIN_LIFE
    launches = Launch.objects.select_related("platform").filter(created_at__gt=now - life).exclude(claims="")
    launch = launches.filter(ticket_digest=digest(ticket)).first()
    if launch is None or (message := read_message(json.loads(launch.claims))).kind != kind:
        raise _again(_("This launch has expired, or has been used already."))
    return Accepted(_in_use(launch.platform), message, launch.nonce, ticket)


def spend(launch: Accepted) -> None:
    if not Launch.objects.filter(nonce=launch.nonce).exclude(claims="").update(claims=""):
        raise _again(_("This launch has been used already."))


def forget_old_launches(now: datetime) -> None:
    old = Launch.objects.filter(created_at__lte=now - CHOOSING_LIFE)
    if old.exists():
        old.delete()


def _again(cause: str) -> Refusal:
    return Refusal(f"{cause} {_('Open the link in your LMS again.')}", status=403)


def _signed_claims(platform: Platform, token: str, now: datetime) -> Json:
    from quizsite.lms.lti.tokens import signed_claims

    age = now - platform.keys_asked_at if platform.keys_asked_at else KEYS_LIFE
    claims, trouble = signed_claims(token, platform.keys), ""
    if age >= (KEYS_PAUSE if claims is None else KEYS_LIFE):
        trouble = _fetch_keys(platform)
        claims = signed_claims(token, platform.keys)
    if claims is None:
        raise Refusal(
            f"{_('This launch does not have the signature of the LMS.')} {trouble}".strip(), status=403
        )
    return claims


def _fetch_keys(platform: Platform) -> str:
    """Returns what went wrong. The keys that are held then stay, so that launches go on."""
    from quizsite.lms.lti.client import answered, json_object
    from quizsite.lms.outbound import Unreachable, send

    try:
        reply = send("GET", platform.keys_url, timeout=5, is_trusted=True)
    except Unreachable as problem:
        trouble = str(problem)
    else:
        trouble = "" if reply.is_success and "keys" in json_object(reply) else answered(reply)
        if not trouble:
            keys = [each for each in items(json_object(reply), "keys") if isinstance(each, dict)]
            platform.keys = [
                {name: storable(str(each.get(name))) for name in "ne"} for each in keys if "n" in each
            ][:20]
    changes = {} if trouble else {"keys": platform.keys}
    Platform.objects.filter(pk=platform.pk).update(keys_asked_at=timezone.now(), **changes)
    return trouble and _("Its keys could not be fetched. %s") % trouble


def _check(claims: Json, platform: Platform, nonce: str, now: datetime) -> None:
    audience = items(claims, "aud") or [claims.get("aud")]
    party = claims.get("azp", audience[0] if len(audience) == 1 else None)
    if claims.get("iss") != platform.issuer:
        raise Refusal(_("This launch comes from another LMS than the one that began it."), status=403)
    if platform.client_id not in audience or party != platform.client_id:
        raise Refusal(
            _("This launch is meant for another tool: its client ID is not Quizsite's."), status=403
        )
    if claims.get("nonce") != nonce:
        raise _again(_("This launch did not begin here."))
    times = [claims.get("iat"), claims.get("nbf", 0), claims.get("exp")]
    issued, not_before, expires = (each if isinstance(each, int | float) else float("nan") for each in times)
    if not now.timestamp() - LEEWAY_SECONDS < expires:
        raise _again(_("This launch has expired."))
    if not all(each <= now.timestamp() + LEEWAY_SECONDS for each in (issued, not_before)):
        raise Refusal(_("This launch is dated in the future. Check the clocks of both servers."), status=403)


def _check_deployment(platform: Platform, deployment: str) -> None:
    if deployment in platform.deployments:
        return
    if deployment and deployment not in platform.refused_deployments:
        refused = [*platform.refused_deployments[-19:], deployment]
        Platform.objects.filter(pk=platform.pk).update(refused_deployments=refused)
    advice = _(
        "The deployment “%s” is not registered here. Quizsite's owner can accept it under “Connect an LMS”."
    )
    raise Refusal(advice % deployment, status=403)
