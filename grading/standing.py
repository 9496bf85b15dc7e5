"""Where a student stands with each quiz."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from grading.models import Attempt
from grading.services.starting import why_not_start
from grading.services.submitting import submit_overdue
from quizzes.models import Membership, Quiz


@dataclass(frozen=True)
class Standing:
    quiz: Quiz
    attempts: list[Attempt]
    why_not_start: str

    @property
    def open_attempt(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.is_open), None)


def standings(member: Membership, quizzes: Iterable[Quiz]) -> list[Standing]:
    mine = Attempt.objects.graded().filter(user=member.user_id, quiz__course=member.course_id)
    submit_overdue(mine, now=timezone.now())
    by_quiz = defaultdict(list)
    for attempt in mine.order_by("number"):
        by_quiz[attempt.quiz_id].append(attempt)
    return [
        Standing(quiz, by_quiz[quiz.pk], why_not_start(quiz, member, len(by_quiz[quiz.pk])))
        for quiz in quizzes
    ]
