"""A quiz's own page: for staff its state and results, for a student the way in."""

from typing import Any

from django.http import HttpResponse

from grading.gradebook import with_totals
from grading.standing import standings
from grading.views.results import results
from quizzes.access import ANYONE, SignedInRequest, find_quiz
from quizzes.models import Quiz, Status
from quizzes.services.quizzes import candidates_for, quizzes_that_show_its_keys, shortfalls_without_drafts
from quizzes.views.kind_names import KIND_NAMES
from quizzes.views.pages import course_page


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
        **(results(request, found) if found.is_published else _readiness(found)),
    )


def _readiness(quiz: Quiz) -> dict[str, Any]:
    return {
        "draft_count": candidates_for(quiz).filter(status=Status.DRAFT).count(),
        "shortfalls": shortfalls_without_drafts(quiz),
    }
