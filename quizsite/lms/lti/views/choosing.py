"""Deep linking: an instructor picks quizzes inside the LMS's frame. The launch's ticket is their pass."""

import re
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from grading.gradebook import with_totals
from quizsite.lms.lti.claims import CHOOSE_CONTENT, DEEP_LINKING, LTI, VERSION, Json, items
from quizsite.lms.lti.services.admitting import Admitted, admit
from quizsite.lms.lti.services.connecting import connect, is_blank
from quizsite.lms.lti.services.keys import signing_key
from quizsite.lms.lti.services.launches import Accepted, find_launch, spend
from quizsite.lms.lti.services.links import place
from quizsite.lms.lti.tool import Tool
from quizsite.lms.lti.views.entering import sign_in
from quizsite.lms.lti.views.framing import framed_page, from_an_lms
from quizzes.ids import ids_in
from quizzes.models import Quiz, Role
from quizzes.refusal import Refusal
from quizzes.views.links import site_address

_ORIGIN = re.compile(r"https?://[\w.-]+(?::\d+)?(?=/|$)", re.ASCII)


def chooser(accepted: Accepted, problem: str = "") -> HttpResponse:
    course = _instructor(accepted).member.course
    context = {
        "course": course,
        "quizzes": _quizzes(course.pk).reverse(),
        "is_blank": is_blank(course.pk),
        "takes_several": _takes_several(accepted),
        "ticket": accepted.ticket,
        "problem": problem,
    }
    addresses = [accepted.message.return_url, accepted.platform.issuer, accepted.platform.login_url]
    origins = sorted({match[0] for each in addresses if (match := _ORIGIN.match(each))})
    return framed_page("choose", context, inside=origins or ["'none'"])


@from_an_lms
@require_POST
def choice(request: HttpRequest) -> HttpResponse:
    accepted = find_launch(request.POST.get("ticket", ""), CHOOSE_CONTENT, timezone.now())
    admitted = _instructor(accepted)
    if "connect" in request.POST:
        try:
            connect(admitted.context, request.POST.get("code", ""), timezone.now())
        except Refusal as refusal:
            return chooser(accepted, str(refusal))
    if "add" not in request.POST and "cancel" not in request.POST:
        return chooser(accepted)
    chosen = request.POST.getlist("chosen") if "add" in request.POST else []
    quizzes = list(_quizzes(admitted.member.course_id).filter(pk__in=ids_in(chosen)))
    tool, product = Tool(site_address(request)), accepted.message.product
    content = [
        tool.quiz_item(each.title, each.lms_key, float(vars(each)["max_score"] or 0), product)
        for each in quizzes
    ]
    content += [tool.course_item()] if "course" in chosen else []
    if "add" in request.POST and not (len(content) == 1 or (content and _takes_several(accepted))):
        return chooser(accepted, _("Choose what to add."))
    with transaction.atomic():
        spend(accepted)
        place(each.pk for each in quizzes)
    return _back_to_the_lms(accepted, content)


@from_an_lms
@require_POST
def open_course(request: HttpRequest) -> HttpResponse:
    """No other site can sign a browser in by this: the form is ours, and shows only in the LMS's frame."""
    if request.headers.get("Origin") != site_address(request):
        raise Refusal(_("Open Quizsite from its page in your LMS."), status=403)
    member = _instructor(find_launch(request.POST.get("ticket", ""), CHOOSE_CONTENT, timezone.now())).member
    sign_in(request, member.user)
    return redirect(member.course)


def _instructor(accepted: Accepted) -> Admitted:
    if accepted.message.person.role != Role.INSTRUCTOR:
        raise Refusal(_("Only the course's instructors add quizzes to it."), status=403)
    if "ltiResourceLink" not in items(accepted.message.choosing, "accept_types"):
        raise Refusal(
            _("The LMS takes no links at this place. Add an assignment or an activity."), status=400
        )
    return admit(accepted.platform, accepted.message, timezone.now())


def _quizzes(course_id: int) -> QuerySet[Quiz]:
    return with_totals(Quiz.objects.filter(course=course_id))


def _takes_several(accepted: Accepted) -> bool:
    return accepted.message.choosing.get("accept_multiple") in (True, "true")


def _back_to_the_lms(accepted: Accepted, content: list[Json]) -> HttpResponse:
    from quizsite.lms.lti.tokens import sign

    message = accepted.message
    claims = {
        "iss": accepted.platform.client_id,
        "aud": accepted.platform.issuer,
        "nonce": accepted.nonce,
        f"{LTI}deployment_id": message.deployment,
        f"{LTI}message_type": "LtiDeepLinkingResponse",
        f"{LTI}version": VERSION,
        f"{DEEP_LINKING}content_items": content,
    }
    with suppress(KeyError):
        claims[f"{DEEP_LINKING}data"] = message.choosing["data"]
    # The LMS may redirect the form further, and browsers apply the policy to that too.
    return framed_page(
        "return", {"url": message.return_url, "token": sign(claims, signing_key())}, posts_to="*"
    )
