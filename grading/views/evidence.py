"""For a dispute: the timeline of an attempt, and its questions as they were shown."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from grading.access import find_attempt_as
from grading.disclosure import shown_to_students
from grading.history import refused_saves, timeline
from grading.models import Attempt
from grading.paper import questions_of
from grading.services.disputes import accept_late_saves
from grading.services.timing import add_time, end_attempt, reopen
from grading.views.fields import with_fields
from grading.views.watching import MinutesForm
from quizzes.access import SignedInRequest, changing
from quizzes.ids import ids_in
from quizzes.views.feedback import cleaned, refusals_as_messages
from quizzes.views.pages import course_page


def evidence(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    view = find_attempt_as(request.user, attempt_id, changing(request))
    attempt = view.attempt
    if request.method == "POST":
        with refusals_as_messages(request):
            messages.success(request, _act(request, attempt))
        return redirect(request.path)
    return course_page(
        request,
        view.member,
        "attempts/evidence.html",
        "quizzes",
        attempt=attempt,
        quiz=attempt.quiz,
        was_reviewed=shown_to_students(attempt.quiz, timezone.now()).keys,
        timeline=timeline(attempt),
        refused=refused_saves(attempt),
        questions=[with_fields(question) for question in questions_of(view, with_keys=False)],
    )


def _act(request: SignedInRequest, attempt: Attempt) -> str:
    if saves := ids_in(request.POST.get("accept", "").split()):
        accept_late_saves(attempt, saves, by=request.user)
        return _("Accepted, and the attempt has been graded again.")
    if "end" in request.POST:
        end_attempt(attempt, by=request.user, now=timezone.now())
        return _("The attempt has ended, and its saved answers have been graded.")
    minutes, now = cleaned(MinutesForm(request.POST))["minutes"], timezone.now()
    # If time ran out while the form was being filled in, adding to it means reopening.
    if "add" in request.POST and add_time(
        Attempt.objects.filter(pk=attempt.pk), minutes, by=request.user, now=now
    ):
        return _("The time has been added.")
    reopen(attempt, minutes, by=request.user, now=now)
    return _("The attempt is open again, and its clock is running.")
