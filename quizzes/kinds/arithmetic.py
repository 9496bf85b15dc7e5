"""Exact arithmetic on a parsed expression, with bounds that keep it quick."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from quizzes.kinds.number_text import rounded

MAX_BITS = 2000


class NotComputable(ValueError):
    """The message tells the person who typed the expression what is wrong with it."""


NOT_ARITHMETIC = "This cannot be read as a number. Type a number such as 0.25, 1/4 or 25%."
TOO_LARGE = "This number is too large or has too many digits."
UNDEFINED = "This has no value, like the root or logarithm of a negative number."


def bits(value: Fraction | int) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _inexact(value: float) -> Fraction:
    # Fifteen digits drop the binary noise, so that sqrt(0.49) is exactly 0.7.
    return Fraction(f"{value:.15g}")


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator == 1 and abs(exponent) * bits(base) <= MAX_BITS // 2:
        return base ** int(exponent)
    return _inexact(math.pow(base, exponent))


def _whole(value: Fraction, most: int) -> int:
    if value.denominator != 1:
        raise NotComputable("A function that needs a whole number was given a fraction.")
    if abs(value) > most:
        raise NotComputable(TOO_LARGE)
    return int(value)


def _round(value: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    unit = Fraction(10) ** -_whole(places, 100)
    return Fraction(rounded(value / unit, 0)) * unit


def _of_angle(function: Callable[[float], float]) -> Callable[[Fraction], float]:
    # Rounded, so that sin(pi) is 0.
    return lambda angle: round(function(float(angle)), 13)


_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
_COMPARISONS: dict[type[ast.cmpop], Callable[[Fraction, Fraction], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
FUNCTIONS: dict[str, Callable[..., Fraction | int | float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "sin": _of_angle(math.sin),
    "cos": _of_angle(math.cos),
    "tan": _of_angle(math.tan),
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
    "tanh": math.tanh,
    "radians": math.radians,
    "degrees": math.degrees,
    "abs": abs,
    "min": min,
    "max": max,
    "round": _round,
    "floor": math.floor,
    "ceil": math.ceil,
    "mod": operator.mod,
    "gcd": lambda a, b: math.gcd(_whole(a, 10**100), _whole(b, 10**100)),
    "factorial": lambda n: math.factorial(_whole(n, 200)),
    "comb": lambda n, k: math.comb(_whole(n, 1000), _whole(k, 1000)),
}
CONSTANTS = {"pi": _inexact(math.pi), "e": _inexact(math.e)}


@lru_cache(maxsize=1024)
def parse(expression: str) -> ast.expr:
    try:
        return ast.parse(expression, mode="eval").body
    except (SyntaxError, ValueError):
        raise NotComputable(NOT_ARITHMETIC) from None


def evaluate(expression: str, names: Mapping[str, Fraction]) -> Fraction:
    """Numbers reach the expression through `names`, so none passes through a float. True is 1."""
    try:
        return _value(parse(expression), names)
    except NotComputable:
        raise
    except ZeroDivisionError:
        raise NotComputable("This divides by zero.") from None
    except (OverflowError, RecursionError):
        raise NotComputable(TOO_LARGE) from None
    except TypeError:
        raise NotComputable("A function has too few or too many numbers in its brackets.") from None
    except ValueError:
        raise NotComputable(UNDEFINED) from None


def _value(node: ast.expr, names: Mapping[str, Fraction]) -> Fraction:
    result: Fraction | int | float
    match node:
        case ast.Name(id=name) if name in names:
            result = names[name]
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            result = _OPERATORS[type(op)](_value(left, names), _value(right, names))
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            result = _value(operand, names) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in FUNCTIONS:
            result = FUNCTIONS[name](*(_value(argument, names) for argument in arguments))
        case ast.Compare(left=left, ops=ops, comparators=rest) if all(type(op) in _COMPARISONS for op in ops):
            pairs = pairwise(_value(side, names) for side in (left, *rest))
            result = all(_COMPARISONS[type(op)](*pair) for op, pair in zip(ops, pairs, strict=True))
        case ast.BoolOp(op=op, values=values):
            result = (all if isinstance(op, ast.And) else any)(_value(each, names) for each in values)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            result = not _value(operand, names)
        case _:
            raise NotComputable(NOT_ARITHMETIC)
    exact = _inexact(result) if isinstance(result, float) else Fraction(result)
    if bits(exact) > MAX_BITS:
        raise NotComputable(TOO_LARGE)
    return exact
