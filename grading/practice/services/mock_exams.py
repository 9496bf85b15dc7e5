"""A mock exam: many exercises at once, with no feedback until it is submitted."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from grading.models import Exercise, MockExam, Way
from grading.practice.drawing import draw_exercise
from grading.practice.reasons import why_nothing
from grading.practice.services.answering import fill_in, settle
from grading.practice.services.memory import lock_learner
from grading.practice.services.opening import Practice
from quizzes.kinds.values import Value
from quizzes.models import Question
from quizzes.refusal import Refusal

MOST_QUESTIONS = 60


def open_mock_exam(practice: Practice) -> MockExam | None:
    """One whose time is up is submitted first."""
    mock_exam = practice.learner.mock_exams.filter(submitted_at=None).first()
    if mock_exam and is_due_for_marking(practice, mock_exam):
        submit_mock_exam(practice, mock_exam)
        return None
    return mock_exam


def is_due_for_marking(practice: Practice, mock_exam: MockExam) -> bool:
    return mock_exam.is_overdue(practice.now) and not practice.limits.is_publishing


def start_mock_exam(
    practice: Practice, count: int, minutes: int | None, topic_ids: Collection[int], rng: Random
) -> MockExam:
    """Or returns the one that is under way. It is shorter than `count` if there are too few subjects."""
    practice.require_no_exam()
    if under_way := open_mock_exam(practice):
        return under_way
    exercises = _draw(practice, count, topic_ids, rng)
    if not exercises:
        raise Refusal(why_nothing(practice, Way.DRILL, None))
    with transaction.atomic():
        lock_learner(practice.learner)
        deadline = practice.now + timedelta(minutes=minutes) if minutes else None
        mock_exam, is_new = practice.learner.mock_exams.get_or_create(
            submitted_at=None, defaults={"started_at": practice.now, "deadline": deadline}
        )
        for exercise in exercises:
            exercise.mock_exam = mock_exam
        Exercise.objects.bulk_create(exercises if is_new else [])
    return mock_exam


def exercises_of(practice: Practice, mock_exam: MockExam) -> list[Exercise]:
    practice.require_no_exam()
    return practice.supply.still_allowed(list(mock_exam.exercises.order_by("position")))


@transaction.atomic
def save_mock_answers(
    practice: Practice, mock_exam: MockExam, values: Mapping[int, Value], *, decimal_mark: str = "."
) -> None:
    """Takes values by position. Once it is submitted or its time is up, nothing changes."""
    lock_learner(practice.learner)
    mock_exam.refresh_from_db()
    if mock_exam.submitted_at or mock_exam.is_overdue(practice.now):
        return
    for exercise in exercises_of(practice, mock_exam):
        held = exercise.values or [None] * exercise.part_count
        given = [values.get(position, value) for position, value in enumerate(held, exercise.position)]
        if given != held:
            fill_in(exercise, given, decimal_mark)
            exercise.save(update_fields=["values", "readings"])


@transaction.atomic
def submit_mock_exam(practice: Practice, mock_exam: MockExam) -> None:
    lock_learner(practice.learner)
    mock_exam.refresh_from_db()
    if mock_exam.submitted_at is None:
        if practice.limits.is_publishing:
            # Every fixed question is withheld meanwhile, and would be dropped with its answer.
            raise Refusal(_("A quiz is being prepared. Go back, and submit again in a moment."))
        mock_exam.submitted_at = min(practice.now, mock_exam.deadline or practice.now)
        mock_exam.save(update_fields=["submitted_at"])
        exercises = exercises_of(practice, mock_exam)
        # Those that have since left practice are not marked, so they must not come back later.
        mock_exam.exercises.exclude(pk__in=[each.pk for each in exercises]).delete()
        settle(practice, exercises, mock_exam.submitted_at)


def _draw(practice: Practice, count: int, topic_ids: Collection[int], rng: Random) -> list[Exercise]:
    bank = practice.supply.bank()
    bank = bank.filter(topic__in=topic_ids) if topic_ids else bank
    subjects = sorted(set(bank.values_list("subject", flat=True)))
    rng.shuffle(subjects)
    exercises: list[Exercise] = []
    covered: set[str] = set()
    position = 1
    for questions in practice.supply.among(subjects):
        candidates = bank.filter(pk__in=[each.pk for each in questions]).order_by("pk")
        fitting: list[Question] = [q for q in candidates if covered.isdisjoint([q.subject, *q.also_covers])]
        # A question that covers several subjects uses them all up, which a small bank cannot spare.
        if len(subjects) < 2 * count:
            fitting = [question for question in fitting if not question.also_covers] or fitting
        if not fitting:
            continue
        question = rng.choice(fitting)
        exercise = draw_exercise(practice, question, rng)
        if exercise and position + exercise.part_count <= count + 1:
            exercise.position, position = position, position + exercise.part_count
            exercises.append(exercise)
            covered.update([question.subject, *question.also_covers])
        if position > count:
            break
    return exercises
