"""A quiz's own page: for staff its state and results, for a student the way in."""

from django.http import HttpResponse

from grading.gradebook import with_totals
from grading.views.course import student_page
from grading.views.results import results
from quizzes.access import ANYONE, SignedInRequest, find_quiz
from quizzes.models import Quiz
from quizzes.views.pages import course_page
from quizzes.views.readiness import readiness


def quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    found, member = find_quiz(request.user, quiz_id, ANYONE)
    found = with_totals(Quiz.objects.all()).get(pk=found.pk)
    if not member.is_staff:
        return student_page(request, member, [found])
    return course_page(
        request,
        member,
        "quizzes/quiz.html",
        "quizzes",
        quiz=found,
        **readiness(found),
        **(results(request, found) if found.is_published else {}),
    )
