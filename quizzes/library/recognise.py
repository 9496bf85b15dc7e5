"""Which of the course's concepts a card is about. Nothing here loads the language model."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, starmap

from quizzes.library.course import KnownConcept, concepts
from quizzes.library.kin import confusables
from quizzes.library.names import bearers, keys_in, name_key, spelling
from quizzes.library.overlap import overlap
from quizzes.notes.terms import heading_of
from quizzes.notes.words import SORTS, root

# A card's opening says what it is about.
MAX_CHARS_READ = 1000
# Other subjects borrow this one's statistics and measures, but seldom name its methods.
_METHOD_SORTS = ("field", "learning type", "task", "algorithm", "model", "technique")
_MIN_OVERLAP = 0.2
_MIN_OVERLAP_BESIDE_A_METHOD = 0.08
_MIN_SHARE_WITH_A_METHOD = 0.15
_MIN_METHODS = 3


def named(front: str, aliases: Sequence[str]) -> KnownConcept | None:
    """By name alone, so the card may be from another subject."""
    return next(iter(senses(front, aliases)), None)


def known_concept(front: str, back: str, aliases: Sequence[str]) -> KnownConcept | None:
    """The concept that the card names, if the card itself shows that it is from this subject."""
    back = back[:MAX_CHARS_READ]
    concept = max(senses(front, aliases), key=lambda sense: overlap(back, sense), default=None)
    if concept is None:
        return None
    needed = _MIN_OVERLAP_BESIDE_A_METHOD if _methods_in(front, back) else _MIN_OVERLAP
    return (
        concept if any(overlap(back, each) >= needed for each in (concept, *confusables(concept))) else None
    )


def senses(front: str, aliases: Sequence[str]) -> tuple[KnownConcept, ...]:
    """Every concept with the card's term as a name or, failing that, with one of its aliases."""
    term = heading_of(front).term
    keys = (key for name in (term, *aliases) if term for key in _keys(name))
    return next((bearers()[key] for key in keys if key in bearers()), ())


def are_on_the_subject(cards: Sequence[tuple[str, str]]) -> bool:
    """Whether a file's fronts and backs show, taken together, that it teaches what the course does."""
    methods = [found for found in starmap(_methods_in, cards) if found]
    return len(methods) > _MIN_SHARE_WITH_A_METHOD * len(cards) and len(set(chain(*methods))) >= _MIN_METHODS


def _keys(name: str) -> Iterator[str]:
    """As written, then without "the" or the field before it, then without the sort of thing after it."""
    words = spelling(name)
    openings = {"the", *_field_keys()}
    starts = [0, *(start for start in range(1, len(words)) if "".join(words[:start]) in openings)]
    yield from ("".join(words[start:]) for start in starts)
    if words and root(words[-1]) in SORTS:
        yield from (key for start in starts if (key := "".join(words[start:-1])) not in openings)


def _methods_in(front: str, back: str) -> frozenset[str]:
    return _method_keys().intersection(keys_in(f"{front[:MAX_CHARS_READ]}. {back[:MAX_CHARS_READ]}"))


@cache
def _field_keys() -> frozenset[str]:
    return frozenset(name_key(name) for each in concepts() if each.sort == "field" for name in each.names)


@cache
def _method_keys() -> frozenset[str]:
    # One word, such as "regression" or "transformer", too often means something else elsewhere.
    return frozenset(
        name_key(name)
        for each in concepts()
        if each.sort in _METHOD_SORTS
        for name in each.names
        if len(spelling(name)) > 1
    )
