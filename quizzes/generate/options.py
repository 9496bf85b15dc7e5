"""Choosing a question's wrong options from among its rivals."""

import math
from itertools import combinations
from random import Random

from quizzes.generate import gate
from quizzes.generate.entries import Entry
from quizzes.generate.forms import Draft
from quizzes.generate.guessers import Balance, guessed
from quizzes.generate.pool import Pool, Rival

WRONG_OPTIONS = 3
_SHORTLIST = 8
_SETS_WEIGHED = 16
_BALANCE_WEIGHT = 0.06
_VARIETY = 0.04


def wrong_options(entry: Entry, draft: Draft, pool: Pool, balance: Balance, rng: Random) -> tuple[Entry, ...]:
    """The most related set that passes the gate and keeps guessers at chance; empty if none passes."""
    merit = {each.entry: _merit(entry, each, draft) + _VARIETY * rng.random() for each in draft.rivals}
    shortlist: list[Entry] = []
    for other in sorted(merit, key=lambda each: -merit[each]):
        # Two options that mean the same can both be ruled out.
        if all(pool.subjects[other] is not pool.subjects[each] for each in shortlist):
            shortlist.append(other)
    sets = {
        each: sum(map(merit.__getitem__, each))
        for each in combinations(shortlist[:_SHORTLIST], WRONG_OPTIONS)
    }
    passed: dict[tuple[Entry, ...], tuple[float, ...]] = {}
    for wrong in sorted(sets, key=lambda each: -sets[each]):
        texts = [draft.text(each) for each in (entry, *wrong)]
        grammars = [] if draft.offers_terms else [each.grammar for each in (entry, *wrong)]
        if gate.hides_the_key(draft.clue, texts, grammars, pool.everyday):
            passed[wrong] = guessed(draft.stem, texts, 0)
            if len(passed) == _SETS_WEIGHED:
                break
    if not passed:
        return ()
    best = max(passed, key=lambda each: sets[each] - _BALANCE_WEIGHT * balance.cost(passed[each]))
    balance.record(passed[best])
    return best


def _merit(entry: Entry, rival: Rival, draft: Draft) -> float:
    unlike_in_length = abs(math.log(len(draft.text(entry)) / len(draft.text(rival.entry))))
    if draft.offers_terms:
        return rival.relatedness - 0.05 * unlike_in_length
    same_type = ("`" in entry.statement) == ("`" in rival.entry.statement)
    return (
        rival.relatedness
        + 0.2 * same_type
        - 0.15 * unlike_in_length
        + 0.1 * (entry.grammar == rival.entry.grammar)
    )
