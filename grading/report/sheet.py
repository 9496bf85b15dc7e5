"""A quiz's marked answers as arrays, and the questions that they belong to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.db.models import Case, F, Func, Q, TextField, Value, When
from django.db.models.fields.json import KT
from django.db.models.functions import Concat, Left
from numpy.typing import NDArray

from grading.models import Answer, AttemptQuerySet
from grading.report.rows import real, records, whole
from grading.statistics.responses import Ints, Responses, is_marked_enough, numbered
from quizzes.kinds.values import Json
from quizzes.models import Question, Quiz, Status, Variant

LONGEST_READING = 100
# Marks a text as a mistake's feedback and not a reading, so that one column can carry either.
MISTAKE = "\x01"
_WAITS, _WAIVED = 1, 2


class _ReadingValue(Func):
    """As `KT`, which on SQLite cannot tell no answer from the word "null"."""

    template = "(%(expressions)s ->> 'value')"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="JSON_EXTRACT(%(expressions)s, '$.value')")


@dataclass(frozen=True)
class Item:
    """A question, or one part of a problem, with all its variants."""

    question: int
    part: int | None
    kind: str
    topic: str
    concept: str
    stem: str
    is_calculation: bool
    is_current: bool
    # Of a fixed question, as regrades have left it.
    marking: Json
    rasch: float | None
    rasch_error: float | None
    rasch_responses: int


class Sheet:
    def __init__(self, quiz: Quiz, attempts: AttemptQuerySet) -> None:
        self.quiz = quiz
        rows = _rows(attempts)
        self.waiting, self.waived = (int((rows["state"] == state).sum()) for state in (_WAITS, _WAIVED))
        rows = rows[rows["state"] != _WAIVED]
        question = _questions(quiz, rows["variant"])
        counts = is_marked_enough(numbered(question)[1], rows["state"] == _WAITS)
        rows, question = rows[counts], question[counts]
        self.users, student = np.unique(rows["user"], return_inverse=True)
        self.slots, self.slot = np.unique(rows["slot"], return_inverse=True)
        self.variants, self.variant = np.unique(rows["variant"], return_inverse=True)
        first, item = numbered(question, rows["part"] + 1)
        self.responses = Responses(student, item, rows["credit"].copy(), rows["points"].copy())
        self.items = _items(
            question[first].tolist(), rows["part"][first].tolist(), rows["variant"][first].tolist()
        )
        # What each answer said, as an index into `texts`, where None is a blank.
        numbers: dict[str | None, int] = {None: 0}
        self.said: Ints = np.array(
            [numbers.setdefault(text, len(numbers)) for text in rows["said"].tolist()], int
        )
        self.texts = list(numbers)

    @cached_property
    def by_item(self) -> list[Ints]:
        """The places of each item's answers."""
        order = np.argsort(self.responses.item, kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.responses.item))[:-1])

    def students_among(self, answers: Ints) -> int:
        return len(set(self.responses.student[answers].tolist()))


def _rows(attempts: AttemptQuerySet) -> NDArray[Any]:
    said = Case(
        When(~Q(mistake=""), then=Concat(Value(MISTAKE), F("mistake"), output_field=TextField())),
        default=Left(_ReadingValue("reading"), LONGEST_READING),
        output_field=TextField(),
    )
    state = Case(When(~Q(waiver=""), then=_WAIVED), When(waits=True, then=_WAITS), default=0)
    return records(
        Answer.objects.filter(attempt__in=attempts, credit__isnull=False),
        user=whole("attempt__user"),
        slot=whole("slot", 0),
        variant=whole("variant"),
        part=whole("part", -1),
        credit=real("credit"),
        points=real("points"),
        state=(state, int),
        said=(said, object),
    )


def _questions(quiz: Quiz, variants: Ints) -> Ints:
    """Of each variant. A range, because there can be more variants than a query has room for."""
    span = (int(variants.min()), int(variants.max())) if len(variants) else (0, 0)
    near = Variant.objects.filter(question__course=quiz.course_id, pk__range=span)
    found = records(near, variant=whole("pk"), question=whole("question"))
    order = found["variant"].argsort()
    return np.asarray(found["question"][order[np.searchsorted(found["variant"][order], variants)]])


def _items(questions: list[int], parts: list[int], samples: list[int]) -> list[Item]:
    fixed = Variant.objects.filter(pk__in=samples, question__calculation="")
    markings = dict(fixed.values_list("question", "marking"))
    rows = Question.objects.filter(pk__in=questions).values_list(
        "pk",
        "kind",
        "topic__title",
        KT("content__concept"),
        "calculation",
        "status",
        "difficulty__logit",
        "difficulty__error",
        "difficulty__responses",
    )
    about = {row[0]: row[1:] for row in rows}
    items = []
    for question, part in zip(questions, parts, strict=True):
        kind, topic, concept, calculation, status, logit, error, responses = about[question]
        marking = markings.get(question, {})
        items.append(
            Item(
                question=question,
                part=None if part < 0 else part,
                kind=kind,
                topic=topic,
                concept=concept or calculation,
                stem=marking.get("stem", ""),
                is_calculation=bool(calculation),
                is_current=status != Status.WITHDRAWN,
                marking=marking,
                rasch=logit,
                rasch_error=error,
                rasch_responses=responses or 0,
            )
        )
    return items
