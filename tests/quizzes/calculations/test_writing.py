from fractions import Fraction

import pytest

from quizzes.calculations.writing import added, equation, plain, tex


@pytest.mark.parametrize(
    ("number", "in_prose", "in_tex"),
    [
        (4096, "4,096", "4{,}096"),
        (Fraction(1200), "1,200", "1{,}200"),
        (Fraction(0), "0", "0"),
        (Fraction(-1, 4), "−0.25", "-0.25"),
        (Fraction("0.66497"), "0.6649…", r"0.6649\ldots"),
        (2**0.5, "1.4142…", r"1.4142\ldots"),
    ],
)
def test_numbers_are_cut_off_and_never_rounded(number, in_prose, in_tex):
    assert (plain(number), tex(number)) == (in_prose, in_tex)


def test_an_equation_brackets_negative_terms_and_repeats_no_side():
    assert equation("x", added(5, -2), 3, Fraction(3)) == "$x = 5 + (-2)$ $= 3$"
