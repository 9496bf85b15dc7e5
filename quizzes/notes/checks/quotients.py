"""Quotients that have lost the brackets around their numerator or denominator."""

import re
from collections.abc import Iterator

from quizzes.notes.cards import PICTURE, Flag
from quizzes.notes.verbatim import CODE

_QUANTITY = r"(?<![\w.])\w{1,30}"
_QUOTIENT = re.compile(
    rf"(?P<top>{_QUANTITY}) ?/ ?(?P<first>\w{{1,30}})(?P<sign> ?[+−] ?| - |(?<=/1)-|(?<=/ 1)-)"
    r"(?P<second>\w{1,30})(?P<after> ?[/*^(])?"
)
_NAME = r"[A-Za-z]\w{1,29}"
_SUM_OVER_SUM = re.compile(rf"(?:^|= ?){_NAME}[+−-]{_NAME} ?/ ?{_NAME}[+−-]{_NAME}")
_SUM_OVER_TOTAL = re.compile(rf"{_QUANTITY} ?\+ ?\w{{1,30}} ?/ ?(?:\w{{1,30}})(?![\w(])")
_NO_FORMULA = re.compile(rf"{CODE.pattern}|{PICTURE.pattern}|://\S+")
_SAYS_SHARE = re.compile(
    r"\b(?:out of|proportion|percentage|fraction of|average|mean of|midpoint)\b", re.IGNORECASE
)


def missing_brackets(front: str, back: str) -> Iterator[Flag]:
    if "/" in back and (formula := _ungrouped_formula(front, _NO_FORMULA.sub(";", back))):
        message = (
            f"In “{formula}” the division comes before the addition or subtraction, which is probably not "
            "what is meant. Put brackets around the whole numerator and denominator, as in a / (a + b)."
        )
        yield Flag("formula_missing_brackets", True, message)


def _ungrouped_formula(front: str, back: str) -> str | None:
    for found in _QUOTIENT.finditer(back):
        top, first, second = found["top"], found["first"], found["second"]
        # Nobody divides a quantity by itself or by 1, save in the first term of a series.
        if (top == first or first == "1") and not (top.isdigit() and second.isdigit()):
            return found[0]
        if top == second and not (found["after"] or top.isdigit() or first.isdigit()):
            return found[0]
    both_sides = _SUM_OVER_SUM.search(back)
    if both_sides and re.search(r"[+\d]", both_sides[0]):
        return both_sides[0].lstrip("= ")
    over_total = _SUM_OVER_TOTAL.search(back)
    if over_total and not over_total[0][0].isdigit() and _SAYS_SHARE.search(f"{front} {back}"):
        return over_total[0]
    return None
