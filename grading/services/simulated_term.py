"""Stores a term's history for a simulated class, so that every report has something to show."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from django.db import transaction

from grading.marks import marks, mistake_in
from grading.models import Answer, Attempt, Category, Mode, Outcome, Save
from grading.services import grading_scheme
from grading.services.drawing import blank_answers
from grading.simulation.plan import CALCULATIONS, QUIZZES, TOPICS, Planned
from grading.simulation.students import STOPS, Learner
from quizzes.answers import read_answer
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.models import Course, Group, Membership, Purpose, Question, Quiz, QuizState, Role, Slot, Variant
from quizzes.quiz_settings import QuizSettings
from quizzes.services.quizzes import create_quiz
from quizzes.services.starter_course import add_built_in_course
from quizzes.terms import terms_for
from quizzes.variants import variants_of

if TYPE_CHECKING:
    from quizsite.accounts.models import User

TITLE = "Simulated term (made-up students and scores)"
VARIANTS_OF_A_CALCULATION = 4


class Asked(NamedTuple):
    """A question that everyone gets, in one of its variants."""

    slot: Slot
    topic: str
    difficulty: float
    # Each with the question as it truly is, whatever its stored key says.
    variants: list[tuple[Variant, Content]]


@transaction.atomic
def add_simulated_term(instructor: "User", students: Sequence["User"], *, now: datetime) -> Course:
    rng = Random(0)
    course = add_built_in_course(instructor, TITLE, TOPICS)
    members = _enrol(course, students)
    learners = [Learner.drawn(index, rng) for index in range(len(members))]
    bank = _Bank(course, rng)
    quizzes = []
    for planned in QUIZZES:
        quiz, asked = _publish(course, planned, bank, now, rng)
        quizzes.append(quiz)
        sittings = [
            sitting
            for member, learner in zip(members, learners, strict=True)
            if learner.turns_up(planned.purpose, planned.closes_on, rng)
            for sitting in _sittings(quiz, planned, asked, member, learner, now, rng)
        ]
        _store(sittings)
    grading_scheme.set_letters(course, grading_scheme.SCALES["letters"])
    grading_scheme.set_categories(
        course,
        [
            Category(title="Homework", weight=40, drop_lowest=1, takes=Purpose.HOMEWORK),
            Category(title="Exams", weight=60, takes=Purpose.EXAM),
        ],
    )
    for quiz in quizzes[2:4]:
        absent = course.memberships.filter(role=Role.STUDENT).exclude(user__attempts__quiz=quiz)
        for member in absent.order_by("pk")[:2]:
            grading_scheme.excuse(quiz, member.user_id, reason="Ill (simulated)", by=instructor)
    Membership.objects.filter(pk=members[STOPS[-1]].pk).update(dropped_at=now - timedelta(days=24))
    return course


def _enrol(course: Course, students: Sequence["User"]) -> list[Membership]:
    groups = Group.objects.bulk_create(Group(course=course, title=f"Lab {name}") for name in "ABC")
    return Membership.objects.bulk_create(
        Membership(
            course=course,
            user=user,
            role=Role.STUDENT,
            group=groups[index % len(groups)],
            student_number=f"{index + 1:07}",
        )
        for index, user in enumerate(students)
    )


class _Bank:
    def __init__(self, course: Course, rng: Random) -> None:
        self.questions = Question.objects.in_use().filter(course=course)
        self.unasked: dict[str, list[Question]] = {}
        for topic in TOPICS:
            choices = self.questions.filter(concept__note__library_topic=topic, kind=Choice.kind)
            one_a_subject = list({each.subject: each for each in choices.order_by("pk")}.values())
            self.unasked[topic] = rng.sample(one_a_subject, len(one_a_subject))

    def for_quiz(self, planned: Planned) -> Iterator[tuple[Question, str]]:
        """Each with its topic."""
        for topic in planned.topics:
            yield from ((self.unasked[topic].pop(), topic) for _ in range(planned.choices))
        yield from (
            (self.questions.get(calculation=name), CALCULATIONS[name]) for name in planned.calculations
        )


def _publish(
    course: Course, planned: Planned, bank: _Bank, now: datetime, rng: Random
) -> tuple[Quiz, list[Asked]]:
    """Everyone gets the same questions, so that each has responses enough for the report."""
    closes_at = now.replace(hour=17, minute=0, second=0, microsecond=0) + timedelta(days=planned.closes_on)
    is_exam, is_homework = planned.purpose == Purpose.EXAM, planned.purpose == Purpose.HOMEWORK
    settings = QuizSettings.preset(
        planned.title,
        planned.purpose,
        opens_at=closes_at - (timedelta(hours=2) if is_exam else timedelta(days=9)),
        closes_at=closes_at,
        late_days=2 * is_homework,
        late_penalty=10 * is_homework,
    )
    questions = list(bank.for_quiz(planned))
    slots = [Slot(topic_id=question.topic_id, kind=question.kind, count=1) for question, _topic in questions]
    quiz = create_quiz(course, settings, slots)
    asked = []
    for slot, (question, topic) in zip(slots, questions, strict=True):
        difficulty = rng.gauss(0, 0.6)
        if question.calculation:
            truths = list(islice(variants_of(question, rng, tries=100), VARIANTS_OF_A_CALCULATION))
        else:
            truths = [question.load()]
        stored = truths
        if planned.is_miskeyed and slot is slots[1]:
            stored, difficulty = [_miskeyed(truths[0])], 0.3
            question.hold(stored[0]).save()
        variants = Variant.objects.bulk_create(
            Variant(question=question, shown=each.shown(), marking=each.to_json()) for each in stored
        )
        slot.pool.add(*variants)
        asked.append(Asked(slot, topic, difficulty, list(zip(variants, truths, strict=True))))
    Quiz.objects.filter(pk=quiz.pk).update(state=QuizState.OPEN)
    return quiz, asked


def _miskeyed(question: Content) -> Choice:
    assert isinstance(question, Choice)
    wrong = next(option for option in question.options if not option.correct)
    return replace(question, options=tuple(replace(each, correct=each is wrong) for each in question.options))


def _sittings(
    quiz: Quiz,
    planned: Planned,
    asked: Sequence[Asked],
    member: Membership,
    learner: Learner,
    now: datetime,
    rng: Random,
) -> Iterator[tuple[Attempt, list[Answer]]]:
    """Homework is sometimes late, and sometimes tried twice."""
    assert quiz.opens_at
    assert quiz.closes_at
    terms = terms_for(quiz, member, ())
    started_at = quiz.opens_at + (min(quiz.closes_at, now) - quiz.opens_at) * rng.uniform(0.02, 0.45)
    is_late = bool(quiz.late_days) and planned.closes_on < 0 and rng.random() < 0.05
    if is_late:
        started_at = quiz.closes_at + timedelta(hours=rng.uniform(1, 20))
    for number in (1, 2):
        drawn = [rng.choice(each.variants) for each in asked]
        chosen = ((each.slot, one.pk, one.shown) for each, (one, _truth) in zip(asked, drawn, strict=True))
        answers, moment = blank_answers(chosen, rng), started_at
        for answer, each, (variant, truth) in zip(answers, asked, drawn, strict=True):
            given = learner.answer(truth, each.topic, each.difficulty, planned.closes_on, rng)
            moment += timedelta(seconds=rng.randint(20, 180))
            answer.variant, answer.given_at = variant, moment
            answer.value = answer.option_order.index(given) if isinstance(given, int) else given
            answer.reading = asdict(read_answer(variant.shown, given, "."))
        yield (
            Attempt(
                quiz=quiz,
                user_id=member.user_id,
                mode=Mode.GRADED,
                number=number,
                started_at=started_at,
                due_at=terms.due_at,
                deadline=terms.deadline(started_at),
                submitted_at=moment + timedelta(seconds=30),
                penalty=quiz.late_penalty * is_late,
                max_score=len(answers),
            ),
            answers,
        )
        if quiz.purpose != Purpose.HOMEWORK or is_late or rng.random() > 0.12:
            return
        started_at += timedelta(hours=rng.uniform(1, 20))


def _store(sittings: Sequence[tuple[Attempt, list[Answer]]]) -> None:
    """Marked before they are stored, since submitting each in turn would take ten times as long."""
    answers = [answer for _attempt, own in sittings for answer in own]
    for answer, marked in zip(answers, marks(answers), strict=True):
        answer.credit, answer.mistake = marked.credit, mistake_in(answer, marked)
    for attempt, own in sittings:
        attempt.score = sum(answer.credit or 0 for answer in own) * (100 - attempt.penalty) / Decimal(100)
        for answer in own:
            answer.attempt = attempt
    Attempt.objects.bulk_create(attempt for attempt, _own in sittings)
    Answer.objects.bulk_create(answers)
    # A late penalty is worked out again from the saves whenever dates change.
    Save.objects.bulk_create(
        Save(
            attempt=each.attempt,
            position=each.position,
            value=each.value,
            reading=each.reading,
            given_at=each.given_at,
            received_at=each.given_at,
            outcome=Outcome.SAVED,
        )
        for each in answers
        if each.attempt.penalty and each.given_at
    )
