"""A quiz's marked answers as arrays, and the questions that they belong to."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db.models.fields.json import KT

from grading.report.packing import UNMARKED, WAITS, WAIVED, answers_to
from grading.statistics.responses import Ints, Responses, is_marked_enough, numbered
from quizzes.kinds.values import Json
from quizzes.models import Question, Quiz, Status, Variant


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
    def __init__(self, quiz: Quiz, attempt_ids: Collection[str]) -> None:
        self.quiz = quiz
        packed = answers_to(quiz.pk)
        answers, outcomes = packed.answers[packed.given_in(attempt_ids)], packed.outcomes
        state = outcomes["state"][answers["outcome"]]
        self.waiting, self.waived = (int((state == each).sum()) for each in (WAITS, WAIVED))
        tells = (state != UNMARKED) & (state != WAIVED)
        answers, waits = answers[tells], state[tells] == WAITS
        answers = answers[is_marked_enough(numbered(outcomes["question"])[1][answers["outcome"]], waits)]
        # Each is numbered among the outcomes and the attempts, which are far fewer than the answers.
        first, outcome = numbered(answers["outcome"])
        outcomes = outcomes[answers["outcome"][first]]
        first, attempt = numbered(answers["attempt"])
        self.users, student = np.unique(packed.users[answers["attempt"][first]], return_inverse=True)
        self.slots, slot = np.unique(outcomes["slot"], return_inverse=True)
        self.variants, variant = np.unique(outcomes["variant"], return_inverse=True)
        self.slot, self.variant = slot[outcome], variant[outcome]
        first, item = numbered(outcomes["question"], outcomes["part"] + 1)
        credit, points = (outcomes[name][outcome] for name in ("credit", "points"))
        self.responses = Responses(student[attempt], item[outcome], credit, points)
        self.items = _items(*(outcomes[name][first].tolist() for name in ("question", "part", "variant")))
        # What each answer said, as an index into `texts`, where None is a blank.
        self.said: Ints = outcomes["said"][outcome]
        self.texts = packed.texts

    @cached_property
    def by_item(self) -> list[Ints]:
        """The places of each item's answers."""
        order = np.argsort(self.responses.item, kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.responses.item))[:-1])

    def students_among(self, answers: Ints) -> int:
        return len(set(self.responses.student[answers].tolist()))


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
