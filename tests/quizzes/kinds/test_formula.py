from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.kinds.arithmetic import NotComputable
from quizzes.kinds.formula import Formula

quick = settings(derandomize=True, max_examples=300, deadline=None)
VALUES = {"a": Fraction(3), "b": Fraction(1, 2), "lambda": Fraction(2), "Δt": Fraction(4), "e": Fraction(7)}


def value(text):
    return Formula(text, VALUES).value(VALUES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 0.2", "0.3"),
        ("a^2 × b − 1", "7/2"),
        ("-a² + a³", "18"),
        ("2^3^2", "512"),
        ("lambda * Δt + e", "15"),
        ("[a + 1] ÷ 8", "1/2"),
        ("SQRT(Δt) + ln(1) + log2(8)", "5"),
        ("round(2.5) + round(1/8, 2) + round(1250, -2)", "1303.13"),
        ("min(a, b) + max(a, b, 5) + abs(-1)", "6.5"),
        ("comb(5, 2) + factorial(3) + gcd(12, 18) + mod(7, 3)", "23"),
        ("sin(pi) + cos(radians(60))", "1/2"),
        ("1 < a <= 3 and not b = 1", "1"),
        ("a ≠ 3 or b ≥ 1", "0"),
        ("1.5e3", "1500"),
        ("a ⋅ 2 – 1", "5"),
    ],
)
def test_a_formula_is_computed_exactly(text, expected):
    assert value(text) == Fraction(expected)


def test_a_long_power_is_computed_not_refused():
    assert float(value("1000 * (1 + 0.05/365)^3650")) == pytest.approx(1648.6648, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("2a", "with \\*"),
        ("a(b + 1)", "with \\*"),
        ("c + 1", "not a variable"),
        ("log(a)", "ln, log10"),
        ("a * 1,5", "decimals with a point"),
        ("a +", "not a whole formula"),
        ("", "not a whole formula"),
        ("a / (b - 0.5)", "divides by zero"),
        ("sqrt(-a)", "no value"),
        ("sqrt(a, b)", "too few or too many"),
        ("9^9^9", "too large"),
        ("factorial(10^9)", "too large"),
        ("round(a, 10^9)", "too large"),
        ("1e999", "too large"),
        ("a.real", "cannot be used"),
        ("__import__(a)", "no function"),
        ("'a' * 9", "cannot be used"),
        ("(" * 240 + "a" + ")" * 240, "not a whole formula"),
        ("a+" * 300 + "a", "at most 500"),
    ],
)
def test_what_is_no_arithmetic_gets_advice(text, advice):
    with pytest.raises(NotComputable, match=advice):
        value(text)


@quick
@given(
    st.lists(
        st.sampled_from([*"ab19.+-*/^(),<= ²", "sqrt(", "round(", "comb(", "min(", " and ", " not "]),
        max_size=14,
    )
)
def test_any_text_gives_a_fraction_or_advice(pieces):
    try:
        outcome = value("".join(pieces))
    except NotComputable as problem:
        outcome = problem.args[0]
    assert isinstance(outcome, Fraction | str)
