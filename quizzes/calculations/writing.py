"""Tables and mathematics for stems and worked solutions."""

from collections.abc import Iterable, Sequence

from quizzes.calculations.solution import Number, as_fraction

_PLACES_SHOWN = 4


def table(header: Sequence[str], rows: Iterable[Iterable[str | Number]]) -> str:
    """The first column names the rows."""
    body = ([cell if isinstance(cell, str) else plain(cell) for cell in row] for row in rows)
    lines = (header, ["---"] * len(header), *body)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def plain(number: Number, decimals: int = _PLACES_SHOWN) -> str:
    """For prose: 4,096 or −0.25. Further digits are cut off, not rounded, so none is rounded twice."""
    if isinstance(number, int):
        return f"{number:,}".replace("-", "−")
    value = as_fraction(number)
    units, rest = divmod(abs(value.numerator) * 10**decimals, value.denominator)
    whole, part = divmod(units, 10**decimals)
    digits = f"{'−' if value < 0 else ''}{whole:,}.{part:0{decimals}d}"
    return f"{digits}…" if rest else digits.rstrip("0").rstrip(".")


def tex(term: str | Number, decimals: int = _PLACES_SHOWN) -> str:
    """A number as TeX. A string is TeX already."""
    if isinstance(term, str):
        return term
    return plain(term, decimals).replace(",", "{,}").replace("−", "-").replace("…", r"\ldots")


def operand(term: str | Number) -> str:
    """As `tex`, in brackets if negative."""
    return f"({tex(term)})" if not isinstance(term, str) and term < 0 else tex(term)


def frac(top: str | Number, bottom: str | Number) -> str:
    return rf"\dfrac{{{tex(top)}}}{{{tex(bottom)}}}"


def added(*terms: str | Number) -> str:
    return " + ".join(map(operand, terms))


def times(*terms: str | Number) -> str:
    return r" \times ".join(map(operand, terms))


def text(words: str) -> str:
    return rf"\text{{{words}}}"


def equation(first: str | Number, *sides: str | Number) -> str:
    """A chain of equal things. It is cut into several formulas, so that it can wrap on a phone."""
    distinct = list(dict.fromkeys(map(tex, (first, *sides))))
    return " ".join([f"${' = '.join(distinct[:2])}$", *(f"$= {side}$" for side in distinct[2:])])


def combination(*terms: tuple[Number, str]) -> str:
    """Coefficients with their symbols, as in $3 - x + 2x^2$. A constant has the symbol ""."""
    written = []
    for factor, symbol in terms:
        size = "" if symbol and factor in (1, -1) else tex(factor).lstrip("-")
        written.append(f"{'-' if factor < 0 else '+'} {size}{symbol}")
    return " ".join(written).removeprefix("+ ")
