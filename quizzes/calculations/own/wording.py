"""Text with {{formulas}} in it, which each draw fills in."""

import re
from collections.abc import Collection
from fractions import Fraction

from quizzes.calculations.own.variables import Values
from quizzes.kinds.arithmetic import NotComputable
from quizzes.kinds.formula import Formula
from quizzes.kinds.number_text import exact, leading_place, significant, terminates, to_figures

MAX_GAPS = 60

# Double braces, since TeX has the single ones. In \frac{{{a}}}{2} the innermost pair counts.
_GAP = re.compile(r"\{\{([^{}]*)\}\}")
# TeX gives only one digit to ^, _ or a command, so 2^{{n}} and \frac{{a}}{{b}} must keep a pair of braces.
_TAKES_ARGUMENT = re.compile(r"(?:[\^_}]|\\[a-z]+) ?$")
_POWER = re.compile(r" ?(?:[\^²³]|\*\* ?\d)")
_MATHEMATICS = re.compile(r"(\$\$[^$]+\$\$|(?<![\\\d])\$(?!\s)[^$\n]+(?<!\s)\$(?!\d))")


class Wording:
    def __init__(self, text: str, known: Collection[str]) -> None:
        self.text = text
        gaps = _GAP.findall(text)
        if len(gaps) > MAX_GAPS:
            raise NotComputable(f"A text can have at most {MAX_GAPS} values in it.")
        self._formulas = {gap: Formula(gap, known) for gap in gaps}

    @property
    def names(self) -> set[str]:
        return {name for formula in self._formulas.values() for name in formula.names}

    def filled(self, values: Values, *, exactly: bool = False) -> str:
        """A student works from the numbers in a question, so those must be shown exactly."""

        def fill(piece: str, in_tex: bool) -> str:
            return _GAP.sub(
                lambda gap: _kept_whole(self._number(gap[1], values, exactly, in_tex), gap, in_tex), piece
            )

        return "".join(
            fill(piece, index % 2 == 1) for index, piece in enumerate(_MATHEMATICS.split(self.text))
        )

    def _number(self, gap: str, values: Values, exactly: bool, in_tex: bool) -> str:
        value = self._formulas[gap].value(values)
        is_short = terminates(value) and Fraction(significant(value, 12)) == value
        if exactly and not is_short:
            raise NotComputable(
                f"{{{{{gap}}}}} is {to_figures(value, 8)}…, which cannot be shown in full. "
                "Make it a variable that is rounded, as in “x = round(a/b, 2)”."
            )
        shown = value if is_short else Fraction(to_figures(value, 6))
        power = leading_place(shown) if shown and not -7 < leading_place(shown) < 12 else 0
        digits = exact(shown / Fraction(10) ** power)
        if not power:
            return digits
        scientific = rf"{digits} \times 10^{{{power}}}"
        return scientific if in_tex else f"${scientific}$"


def _kept_whole(number: str, gap: re.Match[str], in_tex: bool) -> str:
    """Written so that the signs around its gap apply to all of it: -7^2 is not the square of -7."""
    if _POWER.match(gap.string, gap.end()) and not number.replace(".", "").isdigit():
        number = f"({number})"
    return f"{{{number}}}" if in_tex and _TAKES_ARGUMENT.search(gap.string, 0, gap.start()) else number
