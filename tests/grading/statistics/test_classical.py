import numpy as np
import pytest
from scipy import stats

from benchmarks.simulated_class import sit
from grading.statistics.items import item_statistics
from grading.statistics.options import choices
from grading.statistics.reliability import columns_by_slot, reliability
from grading.statistics.responses import Responses, sums


def table(seed, students=60, items=8):
    """Credits of 0, 1/2 and 1."""
    rng = np.random.default_rng(seed)
    return np.digitize(rng.normal(size=(students, 1)) + rng.normal(size=(students, items)), [-0.5, 0.3]) / 2


@pytest.mark.parametrize("seed", range(5))
def test_alpha_and_the_standard_error_follow_the_textbook(seed):
    credits, points = table(seed), np.arange(1.0, 9)
    scores = credits * points
    total = scores.sum(axis=1).var(ddof=1)
    alpha = 8 / 7 * (1 - scores.var(axis=0, ddof=1).sum() / total)
    found = reliability(Responses.from_table(credits, points))
    assert found.alpha == pytest.approx(alpha)
    assert found.standard_error == pytest.approx((total * (1 - alpha)) ** 0.5)


@pytest.mark.parametrize("credits", [[[1, 0, 1]], [[1], [0]], [[1, 1], [1, 1]], [[1, 0], [0, 1]], [[]]])
def test_there_is_no_alpha_without_scores_that_vary(credits):
    assert reliability(Responses.from_table(np.array(credits, float))) is None


def test_a_few_missing_answers_hardly_move_alpha():
    credits = table(0, students=2000)
    whole = reliability(Responses.from_table(credits)).alpha
    credits[np.random.default_rng(1).random(credits.shape) < 0.03] = np.nan
    assert reliability(Responses.from_table(credits)).alpha == pytest.approx(whole, abs=0.015)


def test_alpha_by_slot_is_the_usual_one_when_everybody_has_the_same_questions_in_another_order():
    sitting = sit(0, 100, pool=5)
    columns = columns_by_slot(sitting.responses, sitting.slot)
    assert reliability(sitting.responses, columns).alpha == pytest.approx(
        reliability(sitting.responses).alpha
    )


@pytest.mark.parametrize("pool", [6, 10, 40])
def test_alpha_by_slot_is_the_correlation_between_two_draws(pool):
    rng = np.random.default_rng(pool)
    students = 6000
    ability, difficulty = rng.normal(size=students), rng.normal(size=4 * pool)
    student, slot = np.repeat(np.arange(students), 20), np.tile(np.repeat(np.arange(4), 5), students)

    def sitting():
        item = slot * pool + rng.random((students * 4, pool)).argsort(axis=1)[:, :5].ravel()
        right = rng.logistic(size=len(item)) < ability[student] - difficulty[item]
        return Responses(student, item, right.astype(float), np.ones(len(item)))

    first, second = sitting(), sitting()
    retest = np.corrcoef(sums(student, first.credit), sums(student, second.credit))[0, 1]
    assert retest - 0.04 < reliability(first, columns_by_slot(first, slot)).alpha < retest + 0.015


def test_difficulty_is_the_mean_credit_and_discrimination_leaves_the_item_out():
    credits, points = table(3), np.arange(1.0, 9)
    found = item_statistics(Responses.from_table(credits, points))
    for item in range(8):
        rest = np.delete(credits * points, item, axis=1).sum(axis=1)
        assert found.difficulty[item] == pytest.approx(credits[:, item].mean())
        assert found.discrimination[item] == pytest.approx(stats.pearsonr(credits[:, item], rest).statistic)


def test_an_item_that_everybody_got_right_has_no_discrimination():
    credits = table(0)
    credits[:, 0] = 1
    assert np.isnan(item_statistics(Responses.from_table(credits)).discrimination[0])


@pytest.mark.parametrize(("students", "flagged"), [(19, []), (100, [2])])
def test_an_item_that_works_backwards_is_found_given_enough_responses(students, flagged):
    credits = table(0, students)
    credits[:, 2] = 1 - credits[:, 2]
    assert list(np.flatnonzero(item_statistics(Responses.from_table(credits)).works_backwards)) == flagged


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ([0, 0.2, 0.4, 0.6, 0.8, 1], [[2, 1, 0], [0, 1, 2]]),
        ([0.5] * 6, [[0, 3, 0], [0, 3, 0]]),
    ],
)
def test_options_are_counted_by_thirds_of_the_class_and_ties_stay_together(rest, expected):
    chosen = np.array([0, 0, 0, 1, 1, 1])
    responses = Responses.from_table(np.c_[1 - chosen, rest])
    option = np.c_[chosen, np.full(6, 2)].ravel()
    assert choices(responses, option, 3).of(slice(2)).by_group.tolist() == expected
