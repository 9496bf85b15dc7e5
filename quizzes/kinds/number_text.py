"""Exact numbers written as text."""

import math
import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from quizzes.kinds.values import InvalidQuestion

_KEY = re.compile(
    r"[-+]?(\d{1,400}/0*[1-9]\d{0,400}|(\d{1,400}\.?\d{0,400}|\.\d{1,400})([eE][-+]?\d{1,2})?)", re.ASCII
)


@lru_cache(maxsize=1024)
def parse_key(text: str, name: str) -> Fraction:
    if not _KEY.fullmatch(text.strip()):
        raise InvalidQuestion(
            f'"{name}" must be a whole number, a decimal or a fraction, such as 45, 0.5 or 2/3.'
        )
    value = Fraction(text)
    if max(abs(value.numerator), value.denominator) > 10**100:
        raise InvalidQuestion(f'"{name}" has more than 100 digits.')
    return value


def rounded(value: Fraction, decimals: int) -> str:
    """To a fixed number of places, with halves away from zero as taught in school."""
    units = math.floor(abs(value) * 10**decimals + Fraction(1, 2))
    sign = "-" if value < 0 and units else ""
    whole, part = divmod(units, 10**decimals)
    return f"{sign}{whole}.{part:0{decimals}d}" if decimals else f"{sign}{whole}"


def significant(value: Fraction, digits: int) -> Decimal:
    return Context(prec=digits).divide(Decimal(value.numerator), Decimal(value.denominator))


def to_figures(value: Fraction, figures: int) -> str:
    short = Context(prec=figures, rounding=ROUND_HALF_UP).divide(value.numerator, value.denominator)
    return format(short, "f" if -7 < short.adjusted() < 10 else "e")


def leading_place(value: Fraction) -> int:
    """The power of ten of the first digit: 2 for 345, and -2 for 0.06."""
    return Context(prec=1, rounding=ROUND_DOWN).divide(value.numerator, value.denominator).adjusted()


def terminates(value: Fraction) -> bool:
    return pow(10, value.denominator.bit_length(), value.denominator) == 0


def exact(value: Fraction) -> str:
    """As a decimal where that loses nothing, otherwise as a fraction."""
    if not terminates(value):
        return str(value)
    return rounded(value, value.denominator.bit_length()).rstrip("0").rstrip(".")


def readable(value: Fraction) -> str:
    """At most ten significant digits, with an ellipsis where there are more."""
    short = significant(value, 10)
    text = format(short, "f" if -10 < short.adjusted() < 16 else "e")
    if Fraction(short) == value:
        return text
    return exact(value) if value.denominator == 1 and abs(value) < 10**30 else f"{text}…"
