"""A quiz's own page: for staff its state and results, for a student the way in."""

from typing import Any

from django.db.models import Avg, Count, Sum
from django.http import HttpResponse
from django.utils import timezone

from grading.gradebook import with_totals
from grading.models import Answer, Attempt
from grading.services.submitting import submit_overdue
from grading.standing import standings
from quizzes.access import ANYONE, SignedInRequest, find_quiz
from quizzes.models import Quiz, Status
from quizzes.services.pools import short_slots
from quizzes.services.quizzes import candidates_for, quizzes_that_show_its_keys, shortfalls_without_drafts
from quizzes.views.kind_names import KIND_NAMES
from quizzes.views.pages import course_page, page_of


def quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    found, member = find_quiz(request.user, quiz_id, ANYONE)
    found = with_totals(Quiz.objects.all()).get(pk=found.pk)
    if not member.is_staff:
        return course_page(
            request, member, "courses/student.html", "quizzes", standings=standings(member, [found])
        )
    return course_page(
        request,
        member,
        "quizzes/quiz.html",
        "quizzes",
        quiz=found,
        slots=[(slot, KIND_NAMES[slot.kind]) for slot in found.slots.select_related("topic")],
        is_public=not found.keys_released
        and candidates_for(found).filter(concept__note__library_topic__gt="").exists(),
        overlapping=[] if found.keys_released else quizzes_that_show_its_keys(found),
        **(_results(request, found) if found.is_published else _readiness(found)),
    )


def _readiness(quiz: Quiz) -> dict[str, Any]:
    return {
        "draft_count": candidates_for(quiz).filter(status=Status.DRAFT).count(),
        "shortfalls": shortfalls_without_drafts(quiz),
    }


def _results(request: SignedInRequest, quiz: Quiz) -> dict[str, Any]:
    attempts = Attempt.objects.graded().filter(quiz=quiz)
    submit_overdue(attempts, now=timezone.now())
    return {
        "page": page_of(request, attempts.select_related("user").order_by("user__username", "number"), 100),
        "summary": attempts.aggregate(submitted=Count("score"), mean=Avg("score"), waiting=Sum("waiting")),
        "marked_by_hand": Answer.objects.filter(attempt__quiz=quiz, needs_a_person=True).exists(),
        "is_short": short_slots().filter(quiz=quiz).exists(),
    }
