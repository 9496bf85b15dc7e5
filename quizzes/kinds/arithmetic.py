"""Exact arithmetic on a parsed expression, with bounds that keep it quick."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

MAX_BITS = 2000


class NotComputable(ValueError):
    """The message tells the person who typed the expression what is wrong with it."""


NOT_ARITHMETIC = "This cannot be read as a number. Type a number such as 0.25, 1/4 or 25%."
TOO_LARGE = "This number is too large or has too many digits."


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if abs(exponent) * _bits(base) > MAX_BITS:
        raise NotComputable(TOO_LARGE)
    return base ** int(exponent) if exponent.denominator == 1 else _inexact(math.pow(base, exponent))


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _inexact(value: float) -> Fraction:
    # Fifteen digits drop the binary noise, so that sqrt(0.49) is exactly 0.7.
    return Fraction(f"{value:.15g}")


_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
FUNCTIONS: dict[str, Callable[[Fraction], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
}


def evaluate(expression: str, names: Mapping[str, Fraction]) -> Fraction:
    """Numbers reach the expression through `names`, so none passes through a float."""
    try:
        return _value(ast.parse(expression, mode="eval").body, names)
    except NotComputable:
        raise
    except ZeroDivisionError:
        raise NotComputable("This divides by zero.") from None
    except OverflowError:
        raise NotComputable(TOO_LARGE) from None
    except (SyntaxError, ValueError):
        raise NotComputable(NOT_ARITHMETIC) from None


def _value(node: ast.expr, names: Mapping[str, Fraction]) -> Fraction:
    match node:
        case ast.Name(id=name) if name in names:
            result = names[name]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            result = _value(operand, names) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            result = _OPERATORS[type(op)](_value(left, names), _value(right, names))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in FUNCTIONS:
            result = _inexact(FUNCTIONS[name](_value(argument, names)))
        case _:
            raise NotComputable(NOT_ARITHMETIC)
    if _bits(result) > MAX_BITS:
        raise NotComputable(TOO_LARGE)
    return result
