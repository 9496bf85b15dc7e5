import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from quizzes.calculations.answers import Count, Proportion, Real
from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.solution import Degenerate, Solution
from quizzes.calculations.topic import Topic


@dataclass(frozen=True)
class One:
    n: int

    @property
    def given(self):
        return {"n": self.n}

    def present(self, rng):
        return f"Take {self.n}."


def calculation(answer, solve, numbers=range(1, 9)):
    topic = Topic("Trials")
    register = topic.calculation(
        "trial", "Trial", draws=lambda rng, _: One(rng.choice(numbers)), answer=answer
    )
    register(lambda one: Solution(question="What comes out?", steps=[], **solve(one.n)))
    return topic.calculations[0]


def ask(answer, kind="numeric", seed=0, **solution):
    return calculation(answer, lambda n: solution).ask(One(1), Random(seed), kind, "easy")


def test_all_fair_variants_come_before_any_comes_again():
    # 0 divides by zero, and the square of 2 is its double.
    square = calculation(Count(), lambda n: {"value": n**3 // n, "mistakes": {"Doubled.": 2 * n}}, range(7))
    drawn = [question.about.given["n"] for question in islice(square.variants(Random(0)), 15)]
    assert [sorted(drawn[start : start + 5]) for start in (0, 5, 10)] == [[1, 3, 4, 5, 6]] * 3


def test_a_level_with_few_variants_is_used_up_first():
    variants = CALCULATIONS["ovo-classifier-count"].variants(Random(0), "choice", "easy")
    assert sorted(question.about.given["classes"] for question in islice(variants, 9)) == list(range(4, 13))


def test_a_calculation_with_no_fair_draw_says_so():
    with pytest.raises(RuntimeError, match="Every draw is degenerate"):
        calculation(Count(), lambda n: {"value": n, "mistakes": {"Same.": n}}).numeric(Random(0))


@pytest.mark.parametrize(("arguments", "message"), [({"kind": "essay"}, "essay"), ({"level": "1"}, "easy")])
def test_an_unknown_kind_or_level_is_refused_at_once(arguments, message):
    with pytest.raises(ValueError, match=message):
        CALCULATIONS["precision"].variants(Random(0), **arguments)


@pytest.mark.parametrize(
    ("answer", "value", "mistakes"),
    [
        pytest.param(Proportion(2), "1/8", ["1/2"], id="key on a tie"),
        pytest.param(Real(1), "-0.25", ["3"], id="negative key on a tie"),
        pytest.param(Proportion(2), "0.001", ["1/2"], id="key rounds to nothing"),
        pytest.param(Proportion(2), "2/3", ["0.674"], id="mistake rounds to the key"),
        pytest.param(Proportion(2), "0.3", ["30"], id="mistake is the key as a percentage"),
        pytest.param(Proportion(2), "2/3", ["0.401", "0.404"], id="two mistakes round alike"),
        pytest.param(Count(), "9/4", ["7"], id="count is not whole"),
        pytest.param(Count(), "45", ["44.6"], id="mistake rounds to the count"),
    ],
)
def test_unfair_draws_are_given_up(answer, value, mistakes):
    with pytest.raises(Degenerate):
        ask(answer, value=Fraction(value), mistakes={each: Fraction(each) for each in mistakes})


def test_a_droppable_mistake_that_coincides_is_left_out():
    question = ask(Count(), value=4, mistakes={"Halved.": 2}, droppable_mistakes={"Same.": 4, "Squared.": 16})
    assert [mistake.feedback for mistake in question.mistakes] == ["Halved.", "Squared."]


def test_an_irrational_key_has_ten_significant_digits():
    question = ask(Real(2), value=-math.sqrt(2), mistakes={"No root.": -2})
    assert question.to_json()["answer"] == "-1.414213562"
    assert question.about.explanation == "Rounded to two decimal places, the answer is **−1.41**."


@pytest.mark.parametrize(("other", "tolerance"), [("0.668", None), ("0.657", Fraction("0.0097"))])
def test_the_tolerance_widens_only_as_far_as_other_right_values_need(other, tolerance):
    question = ask(Proportion(2), value=Fraction(2, 3), mistakes={"Half.": 0.5}, also_right=[Fraction(other)])
    assert question.tolerance == tolerance


def test_a_draw_that_needs_a_loose_tolerance_is_given_up():
    with pytest.raises(Degenerate):
        ask(Proportion(2), value=Fraction(2, 3), mistakes={"Half.": 0.5}, also_right=[Fraction("0.65")])


def option_texts(answer, **solution):
    questions = (ask(answer, "choice", seed, **solution) for seed in range(200))
    return [[option.text for option in question.options] for question in questions]


def test_the_rank_of_the_key_is_even_though_all_mistakes_lie_on_one_side():
    drawn = option_texts(Real(2), value=Fraction("-1.37"), mistakes={"A.": 1, "B.": 2, "C.": 3})
    ranks = Counter(sorted(texts, key=float).index("-1.37") for texts in drawn)
    assert all(35 <= ranks[rank] <= 65 for rank in range(4))


def test_fillers_are_as_round_as_the_key():
    drawn = option_texts(Count(), value=960, mistakes={"The rest.": 240})
    assert all(text.endswith("0") for texts in drawn for text in texts)


def test_impossible_values_are_never_options():
    drawn = option_texts(Proportion(2), value=Fraction("0.93"), mistakes={"Odds.": 13, "Negative.": -0.2})
    assert all(0 < float(text) < 1 for texts in drawn for text in texts)


def test_a_small_count_has_fewer_options():
    drawn = option_texts(Count(), value=2, mistakes={"Half.": Fraction(1, 2), "All.": 9}, ceiling=3)
    assert all(sorted(texts) == ["1", "2", "3"] for texts in drawn)
