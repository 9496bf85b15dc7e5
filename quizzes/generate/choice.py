"""Multiple-choice questions from concepts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from random import Random

from quizzes.generate import wording
from quizzes.generate.concepts import Generated
from quizzes.generate.descriptions import discreet_options, discreet_stem
from quizzes.generate.entries import Entry
from quizzes.generate.forms import FORMS, Draft
from quizzes.generate.guessers import Balance
from quizzes.generate.options import WRONG_OPTIONS, shortlisted, spare_options, wrong_options
from quizzes.generate.pool import Pool, Rival
from quizzes.generate.reserve_forms import (
    checked_drafts,
    glossary_drafts,
    named_answer_drafts,
    part_drafts,
    working_drafts,
)
from quizzes.kinds.choice import Choice
from quizzes.kinds.options import Option
from quizzes.notes.escaping import escaped
from quizzes.notes.structure import structured

_FEWER = WRONG_OPTIONS - 1
_DECK_REPEATS = 10
_MAX_SPARES = 3
# A card is offered many times over, to the cards near it.
_escaped = lru_cache(maxsize=32768)(escaped)


class ChoiceWriter:
    """Writes one run's questions, keeping guessers and the key's place at chance over all of them."""

    def __init__(self, pool: Pool, rng: Random) -> None:
        self._pool, self._rng = pool, rng
        self._balances = {count: Balance(chance=1 / (count + 1)) for count in (WRONG_OPTIONS, _FEWER)}
        self._places = {count: key_places(rng, count) for count in (WRONG_OPTIONS, _FEWER)}
        self._reserve_stems: set[str] = set()

    def questions(self, entry: Entry, rivals: Sequence[Rival]) -> Iterator[Generated]:
        drafts = [draft for form in FORMS for draft in form(entry, rivals, self._pool)]
        made = set()
        for draft in drafts:
            if draft.form not in made and (question := self._written(entry, draft, WRONG_OPTIONS)):
                made.add(draft.form)
                yield question
        if not made:
            yield from islice(self._reserve_questions(entry, drafts), 1)

    def _reserve_questions(self, entry: Entry, drafts: Sequence[Draft]) -> Iterator[Generated]:
        """Four options come before three, and the card's own words before the course's."""
        pool = self._pool
        own = [*part_drafts(entry, pool), *glossary_drafts(entry, pool)]
        checked = [*checked_drafts(entry, pool), *working_drafts(entry, pool)]
        # Three answers to other questions are too easily told apart.
        usual = [each for each in drafts if entry.term or not each.offers_statements]
        for some, count in (
            ([*own, *named_answer_drafts(entry, pool), *checked], WRONG_OPTIONS),
            ([*usual, *own, *checked], _FEWER),
        ):
            for draft in some:
                # Two cards on one concept would otherwise give the same question.
                if draft.stem not in self._reserve_stems and (question := self._written(entry, draft, count)):
                    self._reserve_stems.add(draft.stem)
                    yield question

    def _written(self, entry: Entry, draft: Draft, count: int) -> Generated | None:
        shortlist = shortlisted(draft, self._pool, self._rng)
        if wrong := wrong_options(draft, shortlist, self._pool, self._balances[count], count):
            return self._generated(entry, draft, wrong, spare_options(draft, wrong, shortlist, self._pool))
        return None

    def _generated(
        self, entry: Entry, draft: Draft, wrong: Sequence[Entry], spares: Iterator[Entry]
    ) -> Generated:
        entries = self._rng.sample(wrong, len(wrong))
        entries.insert(next(self._places[len(wrong)]), draft.key)
        stem, texts = _worded(entry, draft, entries)
        # A spare that would change how the stem or the other options are written cannot be swapped in.
        swappable = (
            (spare.concept.id, _option(entry, draft, spare, with_spare[-1]))
            for spare in spares
            for its_stem, with_spare in [_worded(entry, draft, [*entries, spare])]
            if (its_stem, with_spare[:-1]) == (stem, texts)
        )
        options = tuple(_option(entry, draft, each, text) for each, text in zip(entries, texts, strict=True))
        about = wording.about(entry)
        if draft.explanation:
            about = replace(about, explanation=draft.explanation)
        return Generated(
            concept_id=entry.concept.id,
            form=draft.form,
            subject=self._pool.subjects[entry].key,
            option_concept_ids=tuple(
                each.concept.id for each in wrong if each.concept.id != entry.concept.id
            ),
            question=Choice(structured(stem), options, about),
            also_covers=draft.also_covers,
            spares=tuple(islice(swappable, _MAX_SPARES)),
        )


def key_places(rng: Random, wrong: int = WRONG_OPTIONS) -> Iterator[int]:
    """Dealt from a deck, so no place is favoured; the deck is too long for a place to foretell the next."""
    deck = list(range(wrong + 1)) * _DECK_REPEATS
    while True:
        yield from rng.sample(deck, len(deck))


def _worded(entry: Entry, draft: Draft, offered: Sequence[Entry]) -> tuple[str, list[str]]:
    texts = wording.uniform([draft.text(each) for each in offered], glosses=entry.is_gloss)
    return discreet_stem(draft.stem, entry, texts), discreet_options(texts, offered)


def _option(entry: Entry, draft: Draft, offered: Entry, text: str) -> Option:
    if offered is draft.key:
        source = (offered if draft.explanation else entry).concept.source
        return Option(_escaped(text), True, _escaped(draft.confirmation), source=source)
    return Option(_escaped(text), False, _escaped(draft.feedback(offered)), source=offered.concept.source)
