"""What a course's quizzes mean for one person's practice at this moment."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from grading.disclosure import Shows, over_among, shown_of_each
from grading.models import Attempt
from grading.practice.secrets import Secrets
from grading.services.submitting import submit_if_overdue
from quizzes.models import Membership, Purpose, Quiz, QuizState


@dataclass(frozen=True)
class Limits:
    exam_under_way: Attempt | None = None
    # Until its pools are full, any fixed question may be in them.
    is_publishing: bool = False
    # Those whose keys this student has not been shown.
    sealed: list[Quiz] = field(default_factory=list)
    # The ids of those whose keys are shown, and solutions not.
    unexplained: list[int] = field(default_factory=list)
    # The submitted attempts, and what is shown of each.
    attempts: dict[Attempt, Shows] = field(default_factory=dict)

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self.sealed)


def limits_of(member: Membership | None, now: datetime) -> Limits:
    """Staff can read every key anyway, and private notes have no quizzes."""
    if member is None or member.is_staff:
        return Limits()
    quizzes = Quiz.objects.filter(course=member.course_id).exclude(state=QuizState.DRAFT).in_bulk()
    attempts = list(Attempt.objects.graded().filter(user=member.user_id, quiz__in=quizzes))
    for attempt in attempts:
        attempt.quiz = quizzes[attempt.quiz_id]
        submit_if_overdue(attempt, now=now)
    under_way = [attempt for attempt in attempts if attempt.is_open]
    shown = shown_of_each(quizzes.values(), now)
    published = [quiz for quiz in quizzes.values() if quiz.is_published]
    # Keys that are shown on submitting are still secret from someone who has yet to submit.
    sat = {attempt.quiz_id for attempt in attempts} - {attempt.quiz_id for attempt in under_way}
    to_sit = [q for q in published if q.keys_released and q.pk not in sat and q.purpose != Purpose.PRACTICE]
    still_to_sit = {quiz.pk for quiz in to_sit} - over_among(to_sit, now)
    return Limits(
        exam_under_way=next((each for each in under_way if each.quiz.purpose == Purpose.EXAM), None),
        is_publishing=any(not (quiz.is_published or quiz.is_draft) for quiz in quizzes.values()),
        sealed=[quiz for quiz in published if not shown[quiz.pk].keys or quiz.pk in still_to_sit],
        unexplained=[quiz.pk for quiz in published if shown[quiz.pk].keys and not shown[quiz.pk].solutions],
        attempts={attempt: shown[attempt.quiz_id] for attempt in attempts if not attempt.is_open},
    )
