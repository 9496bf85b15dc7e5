"""Which cards' definitions fit a confusable concept clearly better than their own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from math import inf
from typing import TYPE_CHECKING

from quizzes.generate.meaning import embed
from quizzes.library.check.formula_reading import has_prose
from quizzes.library.check.formulas import formulas_for
from quizzes.library.course import KnownConcept
from quizzes.library.kin import confusables
from quizzes.library.names import bearers, name_key
from quizzes.library.overlap import overlap
from quizzes.notes.terms import aliases_of

if TYPE_CHECKING:
    from quizzes.generate.meaning import Vectors

# A fit is the sum of two cosines, of meanings and of words.
# These are set with benchmarks/course_check.py.
_CLEAR_LEAD = 0.24
_CLEAR_LEAD_OF_A_PAIR = 0.16
_MIN_LEAD_IN_A_PAIR = -0.05
_IDENTIFIED = 0.4
_REMARK_WEIGHT = 0.5
_WORDS_READ = 18
_OVERLAP_WEIGHT_ALONE = 1.6
_SUBJECT = re.compile(
    r"(?:^|[.\n] ?)(?:An? |The )?([\w -]{2,40}?)(?: \([^()]*\))? ?(?:is |are |=|refers|means|measures)"
)


@dataclass(frozen=True, slots=True)
class Claim:
    """A card: the concepts that its term can mean, and what it says of the term."""

    senses: Sequence[KnownConcept]
    back: str


@dataclass(frozen=True, slots=True)
class Misfit:
    concept: KnownConcept
    other: KnownConcept
    # How much better the back fits the other.
    lead: float


def misfits(claims: Sequence[Claim]) -> list[Misfit | None]:
    """For each claim, the concept that it clearly describes instead."""
    # Formulas differ by their signs, which neither words nor meanings capture.
    compared = [list(_comparisons(claim)) if has_prose(claim.back) else [] for claim in claims]
    leads: dict[tuple[KnownConcept, KnownConcept], float] = {}
    for each in chain.from_iterable(compared):
        leads[each.concept, each.other] = max(each.lead, leads.get((each.concept, each.other), -inf))

    def is_mutual(misfit: Misfit) -> bool:
        """Two cards that each lean towards the other's concept were mixed up, so less is enough for them."""
        pair = (misfit.lead, leads.get((misfit.other, misfit.concept), -inf))
        return sum(pair) >= _CLEAR_LEAD_OF_A_PAIR and min(pair) >= _MIN_LEAD_IN_A_PAIR

    return [
        max(
            (each for each in comparisons if is_mutual(each) or _is_clear(each, claim)),
            key=lambda misfit: misfit.lead,
            default=None,
        )
        for claim, comparisons in zip(claims, compared, strict=True)
    ]


def _comparisons(claim: Claim) -> Iterator[Misfit]:
    senses = claim.senses
    pairs = [(sense, other) for sense in senses for other in confusables(sense) if other not in senses]
    leads = _leads(claim, [other for _, other in pairs], _identified(claim))
    return (Misfit(sense, other, leads[other]) for sense, other in pairs)


def _is_clear(misfit: Misfit, claim: Claim) -> bool:
    """A right definition often mentions a neighbour, so the lead must hold without the neighbour's name."""
    if misfit.lead < _CLEAR_LEAD:
        return False
    identified, other = _identified(claim), misfit.other
    names = "|".join(map(re.escape, sorted(other.names, key=len, reverse=True)))
    unnamed = Claim(claim.senses, re.sub(rf"\b(?:{names})s?\b", "", claim.back, flags=re.IGNORECASE))
    return other in identified or _leads(unnamed, [other], identified)[other] >= _CLEAR_LEAD


def _leads(
    claim: Claim, others: Sequence[KnownConcept], identified: set[KnownConcept]
) -> dict[KnownConcept, float]:
    fits = _fits(claim.back, [*claim.senses, *others])
    for each in identified & fits.keys():
        fits[each] += _IDENTIFIED
    own = max(fits[sense] for sense in claim.senses)
    return {other: fits[other] - own for other in others}


def _identified(claim: Claim) -> set[KnownConcept]:
    """What the back says it is about: by another name, a sentence's subject or a right formula."""
    names = (*aliases_of(claim.senses[0].name, claim.back), *_SUBJECT.findall(claim.back))
    return {each for name in names for each in bearers().get(name_key(name), ())} | {
        sense for sense in claim.senses if any(right for _, right in formulas_for(sense, claim.back))
    }


def _fits(back: str, candidates: Iterable[KnownConcept]) -> dict[KnownConcept, float]:
    # The model reads only a text's opening, so the words after that go in as a second text.
    sequel = back.split()[: 2 * _WORDS_READ][-_WORDS_READ:]
    said = _meaning(back, " ".join(sequel))
    if said is None:
        return {each: _OVERLAP_WEIGHT_ALONE * overlap(back, each) for each in candidates}
    return {each: overlap(back, each) + float(said @ _described(each)) for each in candidates}


@cache
def _described(concept: KnownConcept) -> "Vectors":
    vector = _meaning(f"{concept.name}: {concept.definition}", concept.explanation)
    assert vector is not None
    return vector


def _meaning(statement: str, remark: str) -> "Vectors | None":
    vectors = embed([statement, remark])
    if vectors is None:
        return None
    mixed = vectors[0] + _REMARK_WEIGHT * vectors[1]
    unit: Vectors = mixed / (mixed @ mixed) ** 0.5
    return unit
