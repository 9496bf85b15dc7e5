"""Whether the formula that a card gives for its term is the checked one. What is in doubt passes."""

import re
from collections.abc import Iterator
from itertools import product

from quizzes.kinds.arithmetic import NotComputable
from quizzes.library.check.formula_reading import Token, plain, runs_in
from quizzes.library.course import KnownConcept
from quizzes.library.names import bearers, keys_in, name_key
from quizzes.library.quantities import Values, evaluated, readings, values_of

_ALTERNATIVE = re.compile(r"[\s,)]*(?:or|=)[\s,]*")
_CLAUSE_END = re.compile(r"[.;\n]")
_LEFT_SIDE = re.compile(r"\b(\w++)\W*=\s*$")
# The formula starts before the part that was read, or goes on after it.
_BEGUN = re.compile(r"(?:\band|\bplus|\bminus|\btimes|\bof|[\d_{√]) ?$|\w$")
_GOES_ON = re.compile(r" (?!(?:or|where|which|so|also)\b)[a-z]|[_²{]")


def formulas_for(concept: KnownConcept, back: str) -> Iterator[tuple[str, bool]]:
    """Each formula that a card gives for the concept, and whether it gives the checked one's values."""
    if not concept.formula:
        return
    text, right = plain(back), values_of(concept.formula)
    as_percentage = tuple(100 * value for value in right)
    for run in _given_for(concept, text):
        if values := _possible_values(run):
            yield text[run[0].start : run[-1].end], right in values or as_percentage in values


def _given_for(concept: KnownConcept, text: str) -> Iterator[list[Token]]:
    """The first formula that is said to be the concept's, and those offered as the same."""
    end = None
    for run in runs_in(text):
        before, after = text[: run[0].start], text[run[-1].end :]
        if not _is_formula(run, before, after) or any(_is_name_of(concept, each.text) for each in run):
            continue
        if _is_about(concept, before) if end is None else _ALTERNATIVE.fullmatch(before, end):
            end = run[-1].end
            yield run


def _is_formula(run: list[Token], before: str, after: str) -> bool:
    """Prose has slashes and dashes too, so one alone between two names is no formula."""
    signs = [token.text for token in run if token.kind == "sign"]
    is_arithmetic = "/" in signs or (run[0].kind == "number" and "-" in signs)
    stands_alone = re.search(r"(?:^|[=:\n])\s*$", before) and not re.match(r" ?\w", after)
    is_cut = _BEGUN.search(before) or (run[-1].text != ")" and _GOES_ON.match(after))
    only_names = set(signs) == {"/"} and all(_is_measure(each.text) for each in run if each.kind != "sign")
    return is_arithmetic and bool(len(run) > 3 or stands_alone) and not is_cut and not only_names


def _is_about(concept: KnownConcept, before: str) -> bool:
    """Whether the words that lead up to a formula name nothing else as its owner."""
    clause = _CLAUSE_END.split(before)[-1]
    measures = list(filter(_is_measure, keys_in(clause)))
    if measures:
        return _is_name_of(concept, measures[-1])
    symbol = _LEFT_SIDE.search(clause)
    return not symbol or any(name_key(name).startswith(name_key(symbol[1])) for name in concept.names)


def _possible_values(run: list[Token]) -> list[Values]:
    """One for each way to read it; none if it is a sum in figures, or no whole formula."""
    keys = sorted({token.text for token in run if token.kind == "quantity"})
    formula = " ".join(token.text for token in run)
    meanings = product(*(readings()[key] for key in keys)) if keys else ()
    try:
        return [evaluated(formula, dict(zip(keys, meaning, strict=True))) for meaning in meanings]
    except NotComputable:
        return []


def _is_measure(key: str) -> bool:
    return any(each.formula for each in bearers().get(key, ()))


def _is_name_of(concept: KnownConcept, key: str) -> bool:
    return concept in bearers().get(key, ())
