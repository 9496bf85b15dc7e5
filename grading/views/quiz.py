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
from quizzes.models import Quiz
from quizzes.services.pools import short_slots
from quizzes.views.pages import course_page, page_of
from quizzes.views.readiness import readiness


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
        **readiness(found),
        **(_results(request, found) if found.is_published else {}),
    )


def _results(request: SignedInRequest, quiz: Quiz) -> dict[str, Any]:
    attempts = Attempt.objects.graded().filter(quiz=quiz)
    submit_overdue(attempts, now=timezone.now())
    return {
        "page": page_of(request, attempts.select_related("user").order_by("user__username", "number"), 100),
        "summary": attempts.aggregate(submitted=Count("score"), mean=Avg("score"), waiting=Sum("waiting")),
        "marked_by_hand": Answer.objects.filter(attempt__quiz=quiz, needs_a_person=True).exists(),
        "is_short": short_slots().filter(quiz=quiz).exists(),
    }
