"""Choosing a question's wrong options from among its rivals."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from random import Random

from quizzes.generate import gate
from quizzes.generate.entries import Entry
from quizzes.generate.forms import Draft
from quizzes.generate.guessers import Balance, guessed
from quizzes.generate.pool import Pool, Rival
from quizzes.generate.relations import Subject
from quizzes.generate.statement.grammar import are_unparallel
from quizzes.notes.words import GENERAL

WRONG_OPTIONS = 3
_SHORTLIST = 8
_SETS_WEIGHED = 12
_BALANCE_WEIGHT = 0.06
_VARIETY = 0.04


def shortlisted(draft: Draft, pool: Pool, rng: Random) -> dict[Entry, float]:
    """The draft's rivals with their merit as options, the best first."""
    echoed = gate.echoed(draft.text(draft.key), draft.clue) - _unnoticed(draft, pool)
    merit = {each.entry: _merit(each, draft, echoed) + _VARIETY * rng.random() for each in draft.rivals}
    best: dict[Subject | Entry, Entry] = {}
    for other in sorted(merit, key=lambda each: -merit[each]):
        # Two options that mean the same can both be ruled out.
        best.setdefault(pool.subjects.get(other, other), other)
    return {each: merit[each] for each in best.values()}


def wrong_options(
    draft: Draft, shortlist: Mapping[Entry, float], pool: Pool, balance: Balance, count: int
) -> tuple[Entry, ...]:
    """The most related set that passes the gate and keeps guessers at chance; empty if none passes."""
    sets = {
        each: sum(map(shortlist.__getitem__, each))
        for each in combinations(islice(shortlist, _SHORTLIST), count)
    }
    passing = (each for each in sorted(sets, key=lambda each: -sets[each]) if _pass(draft, each, pool))
    chances = {
        wrong: guessed(draft.stem, [draft.text(each) for each in (draft.key, *wrong)], 0)
        for wrong in islice(passing, _SETS_WEIGHED)
    }
    if not chances:
        return ()
    best = max(chances, key=lambda each: sets[each] - _BALANCE_WEIGHT * balance.cost(chances[each]))
    balance.record(chances[best])
    return best


def spare_options(
    draft: Draft, wrong: Sequence[Entry], shortlist: Iterable[Entry], pool: Pool
) -> Iterator[Entry]:
    """Those that pass the gate whichever wrong option they replace."""
    taken = {draft.text(each).casefold() for each in wrong}
    for spare in islice(shortlist, _SHORTLIST):
        swaps = ((*kept, spare) for kept in combinations(wrong, len(wrong) - 1))
        if draft.text(spare).casefold() not in taken and all(_pass(draft, each, pool) for each in swaps):
            taken.add(draft.text(spare).casefold())
            yield spare


def _pass(draft: Draft, wrong: Sequence[Entry], pool: Pool) -> bool:
    texts = [draft.text(each) for each in (draft.key, *wrong)]
    grammars = [each.grammar for each in (draft.key, *wrong)] if draft.offers_statements else []
    return gate.hides_the_key(draft.clue, texts, grammars, _unnoticed(draft, pool))


def _unnoticed(draft: Draft, pool: Pool) -> frozenset[str]:
    """In a name of a word or two, even an everyday word of the stem stands out."""
    return GENERAL if draft.form == "definition_to_term" else pool.everyday


def _merit(rival: Rival, draft: Draft, echoed: frozenset[str]) -> float:
    key, text = draft.text(draft.key), draft.text(rival.entry)
    unlike_in_length = abs(math.log(len(key) / len(text)))
    # Only an option that repeats the stem's words as the key does can hide it.
    merit = rival.relatedness + 0.3 * bool(echoed and echoed & gate.echoed(text, draft.clue))
    if not draft.offers_statements:
        return merit - 0.05 * unlike_in_length
    merit -= 0.2 * (not draft.key.is_gloss and are_unparallel(key, text))
    same_type = ("`" in key, " " in key) == ("`" in text, " " in text)
    return (
        merit + 0.2 * same_type - 0.15 * unlike_in_length + 0.25 * (draft.key.grammar == rival.entry.grammar)
    )
