"""Multiple-choice questions from concepts."""

from collections.abc import Iterator, Sequence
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
from quizzes.kinds.choice import Choice
from quizzes.kinds.options import Option
from quizzes.notes.escaping import escaped
from quizzes.notes.structure import structured

_DECK_REPEATS = 10
_MAX_SPARES = 3
# A card is offered many times over, to the cards near it.
_escaped = lru_cache(maxsize=32768)(escaped)


class ChoiceWriter:
    """Writes one run's questions, keeping guessers and the key's place at chance over all of them."""

    def __init__(self, pool: Pool, rng: Random) -> None:
        self._pool, self._rng = pool, rng
        self._balance = Balance(chance=1 / (WRONG_OPTIONS + 1))
        self._places = key_places(rng)

    def questions(self, entry: Entry, rivals: Sequence[Rival]) -> Iterator[Generated]:
        made = set()
        for draft in (draft for drafts in FORMS for draft in drafts(entry, rivals, self._pool)):
            if draft.form in made:
                continue
            shortlist = shortlisted(draft, self._pool, self._rng)
            if wrong := wrong_options(draft, shortlist, self._pool, self._balance):
                made.add(draft.form)
                yield self._generated(entry, draft, wrong, spare_options(draft, wrong, shortlist, self._pool))

    def _generated(
        self, entry: Entry, draft: Draft, wrong: Sequence[Entry], spares: Iterator[Entry]
    ) -> Generated:
        entries = self._rng.sample(wrong, len(wrong))
        entries.insert(next(self._places), draft.key)
        stem, texts = _worded(entry, draft, entries)
        # A spare that would change how the stem or the other options are written cannot be swapped in.
        swappable = (
            (spare.concept.id, _option(entry, draft, spare, with_spare[-1]))
            for spare in spares
            for its_stem, with_spare in [_worded(entry, draft, [*entries, spare])]
            if (its_stem, with_spare[:-1]) == (stem, texts)
        )
        options = tuple(_option(entry, draft, each, text) for each, text in zip(entries, texts, strict=True))
        return Generated(
            concept_id=entry.concept.id,
            form=draft.form,
            subject=self._pool.subjects[entry].key,
            option_concept_ids=tuple(each.concept.id for each in wrong),
            question=Choice(structured(stem), options, wording.about(entry)),
            spares=tuple(islice(swappable, _MAX_SPARES)),
        )


def key_places(rng: Random) -> Iterator[int]:
    """Dealt from a deck, so no place is favoured; the deck is too long for a place to foretell the next."""
    deck = list(range(WRONG_OPTIONS + 1)) * _DECK_REPEATS
    while True:
        yield from rng.sample(deck, len(deck))


def _worded(entry: Entry, draft: Draft, offered: Sequence[Entry]) -> tuple[str, list[str]]:
    texts = wording.uniform([draft.text(each) for each in offered], glosses=entry.is_gloss)
    return discreet_stem(draft.stem, entry, texts), discreet_options(texts, offered)


def _option(entry: Entry, draft: Draft, offered: Entry, text: str) -> Option:
    if offered is draft.key:
        return Option(_escaped(text), True, _escaped(draft.confirmation), source=entry.concept.source)
    return Option(_escaped(text), False, _escaped(draft.feedback(offered)), source=offered.concept.source)
