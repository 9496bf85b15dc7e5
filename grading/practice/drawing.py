"""A fresh exercise on one subject, not yet saved."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from random import Random

from grading.models import Exercise
from grading.practice.services.opening import Practice
from grading.practice.supply import Askable
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.kinds.true_false import TrueFalse
from quizzes.kinds.values import Json, Source
from quizzes.models import Concept, Question
from quizzes.variants import variants_of

_TRIES = 40


def least_recent(
    practice: Practice, questions: Sequence[Askable], rng: Random, *, redo: bool = False
) -> Askable:
    """A new subject begins with options to choose from. `redo` takes the question last answered instead."""
    history = practice.learner.repetitions.filter(subject=questions[0].subject).order_by("at", "-credit")
    turns = {pk: turn for turn, pk in enumerate(history.values_list("question", flat=True), 1)}
    shuffled = rng.sample(questions, len(questions))
    if redo:
        return max(shuffled, key=lambda each: turns.get(each.pk, 0))
    return min(shuffled, key=lambda each: (turns.get(each.pk, 0), not turns and each.kind != Choice.kind))


def draw_exercise(
    practice: Practice, question: Question, rng: Random, *, unlike: Json | None = None
) -> Exercise | None:
    """None for a calculation with so few numbers that a hidden quiz has them all."""
    content = _fresh_numbers(practice, question, rng, unlike) if question.calculation else question.load()
    if content is None:
        return None
    shown = content.shown()
    order = list(range(len(shown.get("options", ()))))
    if content.kind != TrueFalse.kind and not shown.get("keeps_order"):
        rng.shuffle(order)
    return Exercise(
        learner=practice.learner,
        question=question,
        subject=question.subject,
        content=content.to_json(),
        option_order=order,
        part_count=len(shown.get("parts", ())) or 1,
        asked_at=practice.now,
    )


def _fresh_numbers(
    practice: Practice, question: Question, rng: Random, unlike: Json | None
) -> Content | None:
    draws = chain.from_iterable(
        variants_of(question, rng, tries=_TRIES, level=each) for each in ("medium", None)
    )
    for content in draws:
        given = content.about.given
        if not (practice.limits.secrets.hold_numbers(given) or (unlike and given == unlike)):
            cards = Concept.objects.filter(pk=question.concept_id or 0, line__gt=0, note__library_topic="")
            origin = (
                cards.values_list("note__name", "line", "note__unit").first() if question.concept_id else None
            )
            return (
                replace(content, about=replace(content.about, source=Source(*origin))) if origin else content
            )
    return None
