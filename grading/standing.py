"""Where a student stands with each quiz."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass

from django.utils import timezone

from grading.disclosure import shown_of_each
from grading.models import Attempt
from grading.services.starting import why_not_start
from grading.services.submitting import submit_overdue
from quizzes.models import Membership, Quiz
from quizzes.terms import Terms, accommodations_of, terms_for


@dataclass(frozen=True)
class Standing:
    quiz: Quiz
    terms: Terms
    attempts: list[Attempt]
    shows_score: bool
    why_not_start: str

    @property
    def hides_score(self) -> bool:
        return not self.shows_score

    @property
    def open_attempt(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.is_open), None)


def standings(member: Membership, quizzes: Iterable[Quiz], launched: Container[int] = ()) -> list[Standing]:
    mine = Attempt.objects.graded().filter(user=member.user_id, quiz__course=member.course_id)
    now, held = timezone.now(), accommodations_of(member)
    submit_overdue(mine, now=now)
    by_quiz = defaultdict(list)
    for attempt in mine.order_by("number"):
        by_quiz[attempt.quiz_id].append(attempt)
    quizzes = list(quizzes)
    shown = shown_of_each((quiz for quiz in quizzes if by_quiz[quiz.pk]), now)
    found = []
    for quiz in quizzes:
        terms, attempts = terms_for(quiz, member, held), by_quiz[quiz.pk]
        shows_score = bool(attempts) and shown[quiz.pk].score
        obstacle = why_not_start(quiz, terms, len(attempts), now, is_launched=quiz.pk in launched)
        found.append(Standing(quiz, terms, attempts, shows_score, obstacle))
    return found
