"""Where a student lands who rounds along the way."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from quizzes.calculations.solution import Number

Rounder = Callable[[Number], float]


def rounded_early(
    working: Callable[..., float], stages: int, places: Sequence[int] = (2, 3, 4)
) -> list[float]:
    """The lowest and the highest result, for `also_right`.

    `working` takes a rounder for each of its stages. Any of the stages may be rounded, to any of the places.
    """
    results = [
        working(*rounders)
        for decimals in places
        for rounders in product((float, partial(_rounded, 10**decimals)), repeat=stages)
    ]
    return [min(results), max(results)]


def _rounded(scale: int, number: Number) -> float:
    # In floats, for speed. The nudge sends 0.285 up, although its float lies just below the half.
    value = float(number)
    return math.copysign(math.floor(abs(value) * scale + 0.5 + 1e-9), value) / scale
