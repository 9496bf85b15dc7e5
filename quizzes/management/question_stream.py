"""Questions from cards and calculations in one seeded order, for use without a database."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from random import Random

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.generate.calculations import calculations_of
from quizzes.generate.concepts import Concept
from quizzes.generate.questions import questions
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.kinds.values import Source
from quizzes.notes.cards import Card
from quizzes.notes.terms import aliases_of


def from_cards(
    cards: Sequence[Card], rng: Random, kind: str | None, count: int | None, level: str | None
) -> Iterator[Content]:
    """Without a count, one of each question. With one, nothing repeats until everything has been used."""
    fixed = _choices(cards, rng) if kind in (None, "choice") else []
    endless = list(_calculations(cards, rng, level)) if kind in (None, "numeric") else []
    first_round: list[Content] = [*fixed, *(next(variants) for variants in endless)]
    if count is None or not first_round:
        return iter(first_round)
    rng.shuffle(first_round)
    return islice(chain(first_round, _later_rounds(fixed, endless, rng)), count)


def _later_rounds(fixed: list[Choice], endless: list[Iterator[Content]], rng: Random) -> Iterator[Content]:
    while endless:
        yield from (next(variants) for variants in rng.sample(endless, len(endless)))
    while True:
        yield from (question.shuffled(rng) for question in rng.sample(fixed, len(fixed)))


def _choices(cards: Sequence[Card], rng: Random) -> list[Choice]:
    concepts = [
        Concept(number, card.front, card.back, card.topic, _source(card), aliases_of(card.front, card.back))
        for number, card in enumerate(cards)
        if not card.blocked
    ]
    return [each.question for each in questions(concepts, rng) if type(each.question) is Choice]


def _calculations(cards: Sequence[Card], rng: Random, level: str | None) -> Iterator[Iterator[Content]]:
    brought_by: dict[str, Card] = {}
    for card in cards:
        for calculation in calculations_of(card.front, card.back, aliases_of(card.front, card.back)):
            brought_by.setdefault(calculation.id, card)
    for name, calculation in CALCULATIONS.items():
        if name in brought_by:
            yield _with_source(calculation.variants(rng, level=level), _source(brought_by[name]))


def _with_source(variants: Iterator[Content], source: Source) -> Iterator[Content]:
    return (replace(variant, about=replace(variant.about, source=source)) for variant in variants)


def _source(card: Card) -> Source:
    return Source(card.file, card.line)
