"""Questions from cards, the built-in course and calculations in one seeded order, without a database."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from random import Random

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.generate.calculations import calculations_of
from quizzes.generate.concepts import Concept
from quizzes.generate.questions import questions
from quizzes.kinds import Content
from quizzes.kinds.values import Source
from quizzes.library import course
from quizzes.library.questions import questions_of
from quizzes.notes.cards import Card
from quizzes.notes.terms import aliases_of


def stream(
    cards: Sequence[Card],
    rng: Random,
    *,
    library: bool,
    kind: str | None,
    count: int | None,
    level: str | None,
) -> Iterator[Content]:
    """Without a count, one of each question. With one, nothing repeats until everything has been used."""
    fixed = (
        []
        if kind == "numeric"
        else [each for each in _fixed(cards, library, rng) if kind in (None, each.kind)]
    )
    sources = _calculations(cards, library) if kind in (None, "numeric") else {}
    endless = [_variants(name, sources[name], rng, level) for name in CALCULATIONS if name in sources]
    first_round = [*fixed, *(next(variants) for variants in endless)]
    if count is None or not first_round:
        return iter(first_round)
    rng.shuffle(first_round)
    return islice(chain(first_round, _later_rounds(fixed, endless, rng)), count)


def _later_rounds(fixed: list[Content], endless: list[Iterator[Content]], rng: Random) -> Iterator[Content]:
    while endless:
        yield from (next(variants) for variants in rng.sample(endless, len(endless)))
    while True:
        yield from (question.shuffled(rng) for question in rng.sample(fixed, len(fixed)))


def _fixed(cards: Sequence[Card], library: bool, rng: Random) -> Iterator[Content]:
    if concepts := unblocked_concepts(cards):
        yield from (each.question for each in questions(concepts, rng))
    if library:
        yield from course_questions(rng)


def unblocked_concepts(cards: Sequence[Card]) -> list[Concept]:
    return [
        Concept(number, card.front, card.back, card.topic, _source(card), aliases_of(card.front, card.back))
        for number, card in enumerate(cards)
        if not card.blocked
    ]


def course_questions(rng: Random) -> Iterator[Content]:
    return (each.question for topic in course.topics() for each in questions_of(topic, rng))


def _calculations(cards: Sequence[Card], library: bool) -> dict[str, Source]:
    """Each with the first concept that brings it in."""
    sources: dict[str, Source] = {}
    for card in cards:
        for calculation in calculations_of(card.front, card.back, aliases_of(card.front, card.back)):
            sources.setdefault(calculation.id, _source(card))
    for known in course.concepts() if library else ():
        for name in known.calculations:
            sources.setdefault(name, known.source)
    return sources


def _variants(name: str, source: Source, rng: Random, level: str | None) -> Iterator[Content]:
    for variant in CALCULATIONS[name].variants(rng, level=level):
        yield replace(variant, about=replace(variant.about, source=source))


def _source(card: Card) -> Source:
    return Source(card.file, card.line)
