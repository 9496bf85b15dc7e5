"""Login and launch.

A frame may get no cookies, so a launch that signs somebody in runs in a tab of its own. There a cookie ties
it to the browser that began it. The LMS's POST comes without that cookie, which the redirect after it has.
"""

from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_safe

from grading.launched import note_launch
from quizsite.accounts.models import digest
from quizsite.lms.lti.addresses import with_query
from quizsite.lms.lti.claims import CHOOSE_CONTENT, OPEN_LINK
from quizsite.lms.lti.services import launches
from quizsite.lms.lti.services.admitting import Admitted, admit
from quizsite.lms.lti.services.keys import published_keys
from quizsite.lms.lti.tool import Tool
from quizsite.lms.lti.views.choosing import chooser
from quizsite.lms.lti.views.entering import sign_in
from quizsite.lms.lti.views.framing import framed_page, from_an_lms
from quizzes.refusal import Refusal
from quizzes.views.links import site_address

_COOKIE_PATH = "/lti/enter/"
_LOGIN_FIELDS = ("iss", "client_id", "lti_deployment_id", "login_hint", "lti_message_hint", "target_link_uri")


@login_not_required
@require_safe
def key_set(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": [key.public_jwk for key in published_keys()]})


@from_an_lms
def login(request: HttpRequest) -> HttpResponse:
    sent = request.POST or request.GET
    field = {name: sent.get(name, "") for name in _LOGIN_FIELDS}
    asked = {name: value for name, value in field.items() if value}
    if not (field["iss"] and field["login_hint"]):
        raise Refusal(
            _("This address is for an LMS. Open Quizsite by its link in your course there."), status=400
        )
    platform = launches.find_platform(field["iss"], field["client_id"], field["lti_deployment_id"])
    tool, is_choosing = Tool(site_address(request)), _is_for_choosing(field)
    if not is_choosing and "tab" not in sent and _may_be_in_a_frame(request):
        return framed_page("hand_over", {"url": f"{tool.login_url}?{urlencode(asked | {'tab': '1'})}"})
    begun = launches.begin_login(platform, timezone.now())
    response = HttpResponseRedirect(
        with_query(
            platform.login_url,
            scope="openid",
            response_type="id_token",
            response_mode="form_post",
            prompt="none",
            client_id=platform.client_id,
            redirect_uri=tool.launch_url,
            state=begun.state,
            nonce=begun.nonce,
            **{name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked},
        )
    )
    response.set_cookie(
        _cookie(begun.nonce),
        begun.secret,
        max_age=launches.LOGIN_LIFE,
        path=_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _cookie(nonce: str) -> str:
    """One for each login, so that several links can be opened at once."""
    return f"lti-{nonce[:16]}"


def _is_for_choosing(field: dict[str, str]) -> bool:
    """That has to stay in the LMS's frame. Moodle says so in its hint, even if it lacks the address."""
    is_by_address = field["target_link_uri"].partition("?")[0].endswith(reverse("lti_choose"))
    return is_by_address or "ContentItemSelectionRequest" in field["lti_message_hint"]


def _may_be_in_a_frame(request: HttpRequest) -> bool:
    """Over plain HTTP a browser does not say, and the page's script finds out."""
    if destination := request.headers.get("Sec-Fetch-Dest"):
        return destination != "document"
    return "text/html" in request.headers.get("Accept", "")


@from_an_lms
def launch(request: HttpRequest) -> HttpResponse:
    if error := request.POST.get("error"):
        words = _("The LMS did not sign you in (%s). Go back to it, reload the page and try again.")
        raise Refusal(words % error[:100], status=403)
    if "id_token" not in request.POST:
        raise Refusal(
            _("This address takes LTI 1.3 launches. Open Quizsite by its link in your LMS."), status=400
        )
    accepted = launches.accept(request.POST.get("state", ""), str(request.POST["id_token"]), timezone.now())
    if accepted.message.kind == CHOOSE_CONTENT:
        return chooser(accepted)
    return HttpResponseRedirect(reverse("lti_enter", args=[accepted.ticket]), status=303)


@from_an_lms
@require_GET
def enter(request: HttpRequest, ticket: str) -> HttpResponse:
    now = timezone.now()
    accepted = launches.find_launch(ticket, OPEN_LINK, now)
    if digest(request.COOKIES.get(_cookie(accepted.nonce), "")) != accepted.nonce:
        launches.spend(accepted)
        advice = _(
            "This launch began in another browser, or cookies are off. Open the link in your LMS again."
        )
        raise Refusal(advice, status=403)
    with transaction.atomic():
        launches.spend(accepted)
        admitted = admit(accepted.platform, accepted.message, now)
        sign_in(request, admitted.member.user)
    response = _send_on(request, admitted)
    response.delete_cookie(_cookie(accepted.nonce), _COOKIE_PATH, samesite="Lax")
    return response


def _send_on(request: HttpRequest, admitted: Admitted) -> HttpResponse:
    link, member = admitted.link, admitted.member
    assert link
    if link.quiz is None:
        return redirect("lti_link", link.pk) if link.key else redirect(member.course)
    note_launch(request, link.quiz.pk)
    if link.quiz.is_published or member.is_staff:
        return redirect(link.quiz)
    messages.info(request, _("Your instructor has not published this quiz yet."))
    return redirect(member.course)
