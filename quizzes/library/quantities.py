"""The quantities that the course's formulas are made of, and their values in a few trials."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

from quizzes.kinds.formula import Formula
from quizzes.library.course import concepts
from quizzes.library.names import bearers, name_key

Values = tuple[Fraction, ...]


def values_of(formula: str) -> Values:
    """A checked formula's value in each trial."""
    return evaluated(formula, _variables())


@cache
def readings() -> Mapping[str, list[Values]]:
    """For the key of each name and phrase, the values of everything that it can mean."""
    found: dict[str, list[Values]] = defaultdict(list)
    counts = [(bearers()[name_key(count)][0].names, count) for count in _data()["counts"]]
    measures = [(concept.names, concept.formula) for concept in concepts() if concept.formula]
    phrases = [(names, formula) for formula, names in _data()["phrases"].items()]
    for names, formula in (*counts, *measures, *phrases):
        for key in set(map(name_key, names)):
            found[key].append(values_of(formula))
    return dict(found)


@cache
def _variables() -> Mapping[str, Values]:
    """The counts, and each concept with a formula, which later formulas may name."""
    known = {name: tuple(map(Fraction, values)) for name, values in _data()["counts"].items()}
    for concept in concepts():
        if concept.formula:
            known[name_key(concept.name)] = evaluated(concept.formula, known)
    return known


def evaluated(text: str, known: Mapping[str, Values]) -> Values:
    formula = Formula(text, known)
    trials = zip(*known.values(), strict=True)
    return tuple(formula.value(dict(zip(known, trial, strict=True))) for trial in trials)


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((files("quizzes.library") / "quantities.toml").read_text(encoding="utf-8"))
