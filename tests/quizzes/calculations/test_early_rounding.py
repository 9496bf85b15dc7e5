from fractions import Fraction

import pytest

from quizzes.calculations.early_rounding import rounded_early


@pytest.mark.parametrize(("number", "rounded"), [("0.285", 0.29), ("-0.285", -0.29), ("0.2849", 0.28)])
def test_halves_go_away_from_zero(number, rounded):
    assert rounded in rounded_early(lambda stage: stage(Fraction(number)), stages=1, places=[2])


def test_any_of_the_stages_may_be_rounded():
    # Rounding both would cancel out: 0.33 + 0.67.
    ends = rounded_early(lambda first, second: first(1 / 3) + second(2 / 3), stages=2)
    assert ends == pytest.approx([0.33 + 2 / 3, 1 / 3 + 0.67])
