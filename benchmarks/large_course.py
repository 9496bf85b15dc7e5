"""One very large course, made quickly. Import it once Django is set up.

For each student it has 20 questions in the bank, and 10 attempts of 20 answers.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from math import exp
from random import Random
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from benchmarks.made_up_notes import glossary
from grading.marks import marks, mistake_in
from grading.models import Answer, Attempt, Category, Learner, Mode, RegradeRequest, Repetition, Save
from grading.practice.services.memory import reschedule
from grading.services import grading_scheme
from grading.services.drawing import blank_answers
from grading.services.printing import order_printing
from grading.services.remeasuring import queue_measurements
from quizsite.accounts.models import User
from quizsite.accounts.services.tokens import users_without_password
from quizsite.lms.models import Context, Delivery, Passback, Platform, Webhook
from quizzes import kinds
from quizzes.answers import read_answer
from quizzes.models import (
    Accommodation,
    Concept,
    Course,
    Group,
    Membership,
    Question,
    Quiz,
    Report,
    Slot,
    Variant,
)
from quizzes.quiz_settings import QuizSettings
from quizzes.services.quizzes import create_quiz, publish_quiz
from quizzes.services.starter_course import TOPICS, add_built_in_course
from tests.support.cohorts import right_or_wrong
from tests.support.people import work

# The last is in the middle of an exam.
TEACHER, STUDENT, SITTER = "teacher", "student-0", "student-1"
SAT_QUIZZES, CONCEPTS_IN_A_TOPIC, QUESTIONS_OF_A_CONCEPT = 10, 250, 4
_ANSWER_FIELDS = [each.name for each in Answer._meta.fields if each.name not in ("id", "attempt", "position")]


class Given(NamedTuple):
    """An answer that many students give, and its columns as the database takes them."""

    answer: Answer
    columns: list[Any]


class Pooled(NamedTuple):
    difficulty: float
    blank: Given
    right: Given
    wrong: list[Given]


def add_large_course(size: int) -> Course:
    rng, now = Random(0), timezone.now()
    with transaction.atomic():
        [teacher] = users_without_password([TEACHER])
        User.objects.filter(pk=teacher.pk).update(can_teach=True, is_owner=True)
        course = add_built_in_course(teacher, "Large", TOPICS)
        topics = _add_bank(course, 20 * size, rng)
        members = _enrol(course, size)
    abilities = {member.user_id: rng.gauss(1.2, 1.0) for member in members}
    for number in range(SAT_QUIZZES + 2):
        quiz = _add_quiz(course, number, topics, now)
        with transaction.atomic():
            if number < SAT_QUIZZES:
                _sit(quiz, abilities, quiz.closes_at - timedelta(hours=3), rng)
            elif quiz.is_published:
                _sit(quiz, dict(list(abilities.items())[1 : 2 * size // 5]), now, rng, is_open=True)
    with transaction.atomic():
        _add_saves()
        _add_grading(course, members, teacher)
        _add_practice(course, members[0], now)
        _add_messages(course, members, now)
    order_printing(course.quizzes.get(title="Quiz 9"), 2, "a4", two_sided=True)
    queue_measurements(now)
    work()
    if connection.vendor == "postgresql":
        # As its own housekeeping would have done during a term.
        connection.cursor().execute("VACUUM ANALYZE")
    return course


def _add_bank(course: Course, questions: int, rng: Random) -> list[int]:
    """Returns the new topics' ids."""
    count = questions // QUESTIONS_OF_A_CONCEPT
    _title, *texts = glossary(count).decode().split("\n\n")
    cards, topics = list(zip(texts[::2], texts[1::2], strict=True)), []
    for number, start in enumerate(range(0, count, CONCEPTS_IN_A_TOPIC)):
        own = cards[start : start + CONCEPTS_IN_A_TOPIC]
        topic = course.topics.create(title=f"Topic {number}")
        content = "\n\n".join(text for card in own for text in card).encode()
        note = course.notes.create(
            name=f"topic-{number}.txt",
            digest=topic.title,
            content=content,
            is_ready=True,
            card_count=len(own),
        )
        concepts = Concept.objects.bulk_create(
            Concept(
                course=course,
                note=note,
                topic=topic,
                line=4 * line + 1,
                front=front,
                back=back,
                card_front=front,
                card_back=back,
                card_topic=topic.title,
                needs_questions=False,
            )
            for line, (front, back) in enumerate(own)
        )
        made = [each for concept in concepts for each in _questions_of(concept, concepts, rng)]
        Question.objects.bulk_create(question for question, _others in made)
        links = ((question.pk, other.pk) for question, others in made for other in others)
        _insert(Question.options_from.through, ["question", "concept"], links)
        topics.append(topic.pk)
    return topics


def _questions_of(
    concept: Concept, near: list[Concept], rng: Random
) -> Iterator[tuple[Question, list[Concept]]]:
    """Each with the concepts that its wrong options come from."""
    for number, (asked, offered) in enumerate([("front", "back"), ("back", "front")] * 2):
        others = [each for each in rng.sample(near, 4) if each is not concept][:3]
        content = {
            "stem": f"What goes with this? {getattr(concept, asked)}",
            "explanation": f"{concept.front}: {concept.back}",
            "concept": concept.front,
            "topic": concept.topic.title,
        }
        if number == 3:
            content, others = content | {"kind": "short", "answers": [concept.front]}, []
        else:
            options = [
                {"text": getattr(each, offered), "correct": each is concept, "feedback": each.front}
                for each in (concept, *others)
            ]
            content |= {"kind": "choice", "options": options}
        question = Question(
            course=concept.course,
            topic=concept.topic,
            concept=concept,
            subject=f"concept {concept.pk}",
            status="draft" if rng.random() < 0.1 else "approved",
        )
        yield question.hold(kinds.from_json(content)), others


def _enrol(course: Course, size: int) -> list[Membership]:
    students = users_without_password([f"student-{number}" for number in range(size)])
    for student, name in zip(students, glossary(size, seed=2).decode().split("\n\n")[1::2], strict=True):
        student.name = name.title()
    User.objects.bulk_update(students, ["name"], batch_size=500)
    groups = Group.objects.bulk_create(Group(course=course, title=f"Lab {number}") for number in range(25))
    return Membership.objects.bulk_create(
        Membership(
            course=course,
            user=student,
            role="student",
            group=groups[index % len(groups)],
            student_number=f"{index + 1:07}",
            listed_name=student.name,
            lms_subject=student.username,
        )
        for index, student in enumerate(students)
    )


def _add_quiz(course: Course, number: int, topics: list[int], now: datetime) -> Quiz:
    """After those that are over come an exam that is under way, and a draft."""
    if number < SAT_QUIZZES:
        closes_at = now - timedelta(days=7 * (SAT_QUIZZES - number))
        purpose = "exam" if number % 5 == 4 else "homework"
        settings = QuizSettings.preset(f"Quiz {number}", purpose, closes_at=closes_at)
    else:
        settings = QuizSettings.preset("Final" if number == SAT_QUIZZES else "Draft", "exam", minutes=None)
    first, second = (topics[(2 * number + step) % len(topics)] for step in (0, 1))
    slots = [
        Slot(kind="choice", topic_id=first, count=8),
        Slot(kind="choice", topic_id=second, count=7),
        Slot(kind="short", topic_id=second, count=1),
        Slot(kind="numeric", count=4),
    ]
    quiz = create_quiz(course, settings, slots)
    if number <= SAT_QUIZZES:
        publish_quiz(quiz, approve_drafts=False)
        work()
    return Quiz.objects.get(pk=quiz.pk)


def _sit(quiz: Quiz, abilities: dict[int, float], at: datetime, rng: Random, is_open: bool = False) -> None:
    """A few stay away, and as many sit it twice."""
    pools = [(slot.count, _pool(slot, at, rng, is_open)) for slot in quiz.slots.all()]
    attempts, rows = [], []
    for user in rng.sample(list(abilities), len(abilities)):
        is_regular = is_open or user == next(iter(abilities))
        for turn in range(1 if is_regular else rng.choices((0, 1, 2), (4, 92, 4))[0]):
            drawn = [rng.choice(each) for count, pool in pools for each in rng.sample(pool, count)]
            reached = rng.randint(0, len(drawn)) if is_open else len(drawn)
            given = [_given(each, abilities[user], rng) for each in drawn[:reached]]
            given += [each.blank for each in drawn[reached:]]
            started_at = at + timedelta(hours=turn, seconds=-rng.randrange(1800))
            attempt = Attempt(
                quiz=quiz,
                user_id=user,
                mode=Mode.GRADED,
                number=turn + 1,
                started_at=started_at,
                submitted_at=None if is_open else started_at + timedelta(minutes=40),
                score=None if is_open else sum(each.answer.credit for each in given),
                waiting=sum(each.answer.waits for each in given),
                max_score=len(given),
            )
            attempts.append(attempt)
            pk = Attempt._meta.pk.get_db_prep_save(attempt.pk, connection)
            rows += [(pk, position, *each.columns) for position, each in enumerate(given, 1)]
    Attempt.objects.bulk_create(attempts)
    _insert(Answer, ["attempt", "position", *_ANSWER_FIELDS], rows)


def _given(pooled: Pooled, ability: float, rng: Random) -> Given:
    knows = rng.random() < 1 / (1 + exp(pooled.difficulty - ability))
    return pooled.right if knows else rng.choice(pooled.wrong)


def _pool(slot: Slot, at: datetime, rng: Random, is_open: bool) -> list[list[Pooled]]:
    """The variants of each question, with answers to them that the site's own code has read and marked."""

    def give(variant: Variant, value: Any) -> Given:
        [answer] = blank_answers([(slot, variant.pk, variant.shown)], rng)
        answer.variant = variant
        if value is not None:
            sent = answer.option_order.index(value) if isinstance(value, int) else value
            answer.take(sent, asdict(read_answer(variant.shown, value, ".")), at)
        if not is_open:
            [marked] = marks([answer])
            answer.credit, answer.mistake = marked.credit, mistake_in(answer, marked)
            answer.needs_a_person, answer.waits = bool(marked.rulings), marked.waits
        fields = map(Answer._meta.get_field, _ANSWER_FIELDS)
        return Given(
            answer, [each.get_db_prep_save(getattr(answer, each.attname), connection) for each in fields]
        )

    by_question: dict[int, list[Pooled]] = {}
    for variant in slot.pool.order_by("pk"):
        if slot.kind == "short":
            [key] = variant.marking["answers"]
            # Only in exams does a marker have work left.
            right, wrong = key, [None, *[key[::-1]] * (slot.quiz.purpose == "exam")]
        else:
            right, *wrong = (right_or_wrong(variant.marking, not turn, rng) for turn in range(5))
        blank, right, *wrong = (give(variant, value) for value in (None, right, *wrong))
        difficulty = Random(variant.question_id).gauss(0, 0.9)
        by_question.setdefault(variant.question_id, []).append(Pooled(difficulty, blank, right, wrong))
    return list(by_question.values())


def _insert(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """A million rows are too many for the ORM."""
    columns = [connection.ops.quote_name(model._meta.get_field(name).column) for name in fields]
    values = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({values})", rows
        )


def _add_saves() -> None:
    shared = "attempt_id, position, value, reading, given_at"
    connection.cursor().execute(
        f"INSERT INTO {Save._meta.db_table} ({shared}, received_at, outcome) "
        f"SELECT {shared}, given_at, 'saved' FROM {Answer._meta.db_table} WHERE given_at IS NOT NULL"
    )


def _add_grading(course: Course, members: list[Membership], teacher: User) -> None:
    grading_scheme.set_letters(course, grading_scheme.SCALES["letters"])
    homework = Category(title="Homework", weight=40, drop_lowest=2, takes="homework")
    grading_scheme.set_categories(course, [homework, Category(title="Exams", weight=60, takes="exam")])
    Accommodation.objects.bulk_create(Accommodation(member=each, extra_days=2) for each in members[::20])
    exam = course.quizzes.get(title="Quiz 9")
    for member in members[7::100]:
        grading_scheme.excuse(exam, member.user_id, reason="Ill", by=teacher)
    wrong = Answer.objects.filter(attempt__quiz=exam, attempt__number=1, position=1, credit=0)
    for answer in wrong.select_related("attempt", "variant")[: len(members) // 25]:
        RegradeRequest.objects.create(attempt=answer.attempt, position=1, text="Mine is right too.")
        Report.objects.create(
            question_id=answer.variant.question_id, user_id=answer.attempt.user_id, text="Two are right."
        )
    Membership.objects.filter(pk__in=[each.pk for each in members[99::100]]).update(dropped_at=exam.closes_at)


def _add_practice(course: Course, member: Membership, now: datetime) -> None:
    learner = Learner.objects.create(course=course, user=member.user)
    met = sorted(set(course.questions.values_list("subject", flat=True)))[::10]
    Repetition.objects.bulk_create(
        Repetition(learner=learner, subject=each, at=now - timedelta(days=index % 30), credit=index % 4 > 0)
        for index, each in enumerate(met)
    )
    reschedule(learner, met)


def _add_messages(course: Course, members: list[Membership], now: datetime) -> None:
    """All have been sent, and to nowhere, so that a worker that is started on this site calls nobody."""
    webhook = Webhook.objects.create(
        course=course, url="https://hooks.invalid/", events=[], lease_ends_at=now, rests_until=now
    )
    Delivery.objects.bulk_create(
        Delivery(
            webhook=webhook,
            message_id=pk.hex,
            event="attempt.graded",
            body=json.dumps({"attempt": str(pk)}),
            student_id=user,
            state="delivered",
            queued_at=now,
        )
        for pk, user in Attempt.objects.submitted().values_list("pk", "user")
    )
    platform = Platform.objects.create(name="LMS", issuer="https://lms.invalid")
    context = Context.objects.create(platform=platform, course=course, title=course.title)
    exam = course.quizzes.get(title="Quiz 9")
    link = context.links.create(quiz=exam, key=exam.lms_key, title=exam.title)
    scores = dict(exam.attempts.values_list("user", "score"))
    sent = {"max_score": 20, "state": "sent", "stamp": now}
    Passback.objects.bulk_create(
        Passback(link=link, subject=each.lms_subject, score=scores[each.user_id], **sent)
        for each in members
        if each.user_id in scores
    )
