"""A course's front page: its quizzes."""

from collections.abc import Iterable

from django.db.models import Count
from django.http import HttpResponse
from django.utils import timezone

from grading.gradebook import with_totals
from grading.launched import launched_quizzes
from grading.models import Attempt
from grading.services.submitting import submit_overdue
from grading.standing import standings
from quizzes.access import ANYONE, SignedInRequest, membership, quizzes_seen_by
from quizzes.models import Membership, Quiz
from quizzes.views.next_steps import next_steps
from quizzes.views.pages import course_page


def course(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, ANYONE)
    quizzes = with_totals(quizzes_seen_by(member)).reverse()
    if not member.is_staff:
        return student_page(request, member, quizzes)
    attempts = Attempt.objects.graded().filter(quiz__course=course_id)
    submit_overdue(attempts, now=timezone.now())
    submitted = dict(
        attempts.exclude(submitted_at=None).values_list("quiz").annotate(Count("user", distinct=True))
    )
    return course_page(
        request,
        member,
        "courses/staff.html",
        "quizzes",
        quizzes=[(quiz, submitted.get(quiz.pk, 0)) for quiz in quizzes],
        steps=next_steps(member.course) if member.is_instructor else None,
    )


def student_page(request: SignedInRequest, member: Membership, quizzes: Iterable[Quiz]) -> HttpResponse:
    where = standings(member, quizzes, launched_quizzes(request))
    return course_page(request, member, "courses/student.html", "quizzes", standings=where)
