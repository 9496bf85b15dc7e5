"""Versions of one list of questions, where there is no quiz to draw them from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from quizzes.calculations.built_in import BUILT_IN
from quizzes.exchange.pdf.exam import Item, Version, new_codes
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice


def versions_of(
    questions: Sequence[Content], count: int, rng: Random, level: str | None = None
) -> list[Version]:
    """The first has the questions as given. The others have their own order, options' order and numbers."""
    draws: dict[tuple[str, str], Iterator[Content]] = {}

    def again(question: Content) -> Content:
        name, kind = question.about.calculation, question.kind
        if name not in BUILT_IN:
            return question.shuffled(rng)
        if (name, kind) not in draws:
            draws[name, kind] = BUILT_IN[name].variants(rng, kind, level)
        drawn = next(draws[name, kind])
        return replace(drawn, about=replace(drawn.about, source=question.about.source))

    versions: list[Version] = []
    for code in new_codes(count, rng):
        asked = [again(each) for each in rng.sample(questions, len(questions))] if versions else questions
        versions.append(Version(code, [Item(each, _option_order(each, rng)) for each in asked]))
    return versions


def _option_order(question: Content, rng: Random) -> list[int]:
    order = list(range(len(question.shown().get("options", ()))))
    # Only these come shuffled. The options of the other kinds are sorted.
    return order if isinstance(question, Choice) else rng.sample(order, len(order))
