"""Multiple-choice questions from concepts."""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from quizzes.generate import wording
from quizzes.generate.asks import GAP
from quizzes.generate.concepts import Concept, Generated
from quizzes.generate.descriptions import discreet_options, discreet_stem
from quizzes.generate.entries import Entry
from quizzes.generate.forms import FORMS, Draft
from quizzes.generate.guessers import Balance
from quizzes.generate.options import WRONG_OPTIONS, wrong_options
from quizzes.generate.pool import Pool
from quizzes.kinds.choice import Choice
from quizzes.kinds.options import Option
from quizzes.kinds.values import About
from quizzes.notes.cards import PICTURE
from quizzes.notes.escaping import escaped
from quizzes.notes.structure import structured

__all__ = ["Generated", "choice_questions"]

_DECK_REPEATS = 10


def choice_questions(
    concepts: Sequence[Concept], rng: Random, only: Collection[int] | None = None
) -> Iterator[Generated]:
    """Every question for the concepts whose id is in `only`, with wrong options from all the concepts."""
    pool = Pool(concepts)
    wanted = None if only is None else set(only)
    balance = Balance(chance=1 / (WRONG_OPTIONS + 1))
    places = _key_places(rng)
    for entry in pool.entries:
        if wanted is not None and entry.concept.id not in wanted:
            continue
        rivals = pool.rivals(entry)
        for drafts in FORMS:
            for draft in drafts(entry, rivals, pool):
                if wrong := wrong_options(entry, draft, pool, balance, rng):
                    yield Generated(
                        concept_id=entry.concept.id,
                        form=draft.form,
                        subject=pool.subjects[entry].key,
                        option_concept_ids=tuple(each.concept.id for each in wrong),
                        question=_question(entry, draft, rng.sample(wrong, len(wrong)), next(places)),
                    )


def _key_places(rng: Random) -> Iterator[int]:
    """Dealt from a deck, so no place is favoured; the deck is too long for a place to foretell the next."""
    deck = list(range(WRONG_OPTIONS + 1)) * _DECK_REPEATS
    while True:
        yield from rng.sample(deck, len(deck))


def _question(entry: Entry, draft: Draft, wrong: Sequence[Entry], key_place: int) -> Choice:
    entries = (*wrong[:key_place], entry, *wrong[key_place:])
    texts = wording.uniform([draft.text(each) for each in entries], glosses=entry.is_gloss)
    stem = discreet_stem(draft.stem, entry, texts)
    options = tuple(
        Option(
            text=escaped(text),
            correct=each is entry,
            feedback=escaped(draft.feedback(each) if each is not entry else wording.confirmation(entry)),
            source=each.concept.source,
        )
        for each, text in zip(entries, discreet_options(texts, entries), strict=True)
    )
    about = About(
        explanation=wording.explanation(entry),
        concept=entry.term or _label(entry),
        topic=entry.concept.topic,
        source=entry.concept.source,
    )
    return Choice(structured(stem), options, about)


def _label(entry: Entry) -> str:
    return " ".join(PICTURE.sub("[picture]", entry.concept.front if entry.ask == GAP else entry.stem).split())
