"""The options of a calculation asked as multiple choice.

The key's rank by size is drawn first. Named mistakes then take the places below and above it, and fillers
take the rest. All is reckoned in whole units of the last decimal place, so no two options round alike.
"""

import math
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Answer, in_units, is_possible
from quizzes.calculations.marking import Marking
from quizzes.calculations.solution import Degenerate, Number
from quizzes.kinds.number_text import rounded
from quizzes.kinds.options import Option

WRONG_OPTIONS = 3
_FILLERS_TRIED = 8
_ROUND_STEPS = (1000, 500, 100, 50, 10, 5, 1)


def options_for(marking: Marking, answer: Answer, ceiling: Number | None, rng: Random) -> tuple[Option, ...]:
    scale = 10**answer.decimals
    key = in_units(marking.key, answer.decimals)
    lowest, highest = answer.bounds
    if ceiling is not None:
        highest = min(highest, math.floor(ceiling * scale))
    # A probability above 1 or half a classifier explains a typed answer, but would tempt nobody.
    named = {
        in_units(mistake.value, answer.decimals): mistake.feedback
        for mistake in marking.mistakes
        if is_possible(mistake.value, answer) and mistake.value * scale <= highest
    }
    # Whoever rounds along the way must still land nearer to the key than to a filler.
    gap = math.ceil(2 * marking.clearance * scale)
    reach = _reach(key, list(named), gap)
    sides = []
    for span in (
        range(math.ceil(max(lowest, key - reach)), key - gap + 1),
        range(key + gap, math.floor(min(highest, key + reach)) + 1),
    ):
        mistakes = [units for units in named if (units < key) == (span.stop <= key)]
        rng.shuffle(mistakes)
        sides.append(mistakes + [units for units in _fillers(span, key, rng) if units not in named])
    wrong = _around_key(sides[0], sides[1], rng)
    options = [
        Option(rounded(Fraction(units, scale), answer.decimals), units == key, named.get(units, ""))
        for units in (key, *wrong)
    ]
    rng.shuffle(options)
    return tuple(options)


def _reach(key: int, mistakes: list[int], gap: int) -> int:
    """Fillers stray about as far as the mistakes do, or the key would be the heart of a cluster."""
    distances = sorted(abs(units - key) for units in mistakes) or [abs(key) // 2]
    typical = min(distances[len(distances) // 2] * 3 // 2, 2 * abs(key))
    return max(typical, abs(key) // 3, gap + WRONG_OPTIONS + 1)


def _fillers(span: range, key: int, rng: Random) -> list[int]:
    """Best first: as round as the key, since 0.80 would stand out among 0.63, 0.77 and 0.91."""
    step = _roundness(key)
    as_round = span[-span.start % step :: step]
    drawn = [rng.sample(each, min(len(each), _FILLERS_TRIED)) for each in (as_round, span)]
    return sorted(dict.fromkeys(drawn[0] + drawn[1]), key=lambda units: _unlikeness(units, step))


def _roundness(units: int) -> int:
    return next(step for step in _ROUND_STEPS if units % step == 0)


def _unlikeness(units: int, step: int) -> int:
    return abs(_ROUND_STEPS.index(_roundness(units)) - _ROUND_STEPS.index(step))


def _around_key(below: list[int], above: list[int], rng: Random) -> list[int]:
    # Small whole answers may leave room for fewer options.
    count = min(WRONG_OPTIONS, len(below) + len(above))
    if count < 2:
        raise Degenerate("Too few values could be the answer.")
    rank = rng.randint(max(0, count - len(above)), min(count, len(below)))
    return below[:rank] + above[: count - rank]
