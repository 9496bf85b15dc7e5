import numpy as np
import pytest

from benchmarks.simulated_class import sit
from grading.statistics.miskeys import better_key
from grading.statistics.options import Choices


def outcomes(students, pool, classes):
    """For each question, whether its key is wrong, and the key proposed. The right one is 0."""
    sittings = [sit(seed, students, pool, miskeyed=0.1) for seed in range(classes)]
    return [
        (key != 0, found)
        for each in sittings
        for key, found in zip(each.key, each.better_keys(), strict=True)
    ]


def test_nine_in_ten_wrong_keys_are_found_with_100_responses():
    assert np.mean([found == 0 for wrong, found in outcomes(100, 5, 50) if wrong]) >= 0.9


@pytest.mark.parametrize(("students", "pool", "classes"), [(30, 5, 60), (300, 15, 10)])
def test_right_keys_are_seldom_flagged(students, pool, classes):
    assert (
        np.mean([found is not None for wrong, found in outcomes(students, pool, classes) if not wrong]) < 0.02
    )


def test_nothing_is_claimed_with_too_few_responses():
    assert better_key(Choices(np.array([[0, 0, 0], [6, 7, 6]]), np.zeros(2)), [0]) is None


def test_a_key_that_nobody_chose_is_flagged():
    assert better_key(Choices(np.array([[0, 0, 0], [7, 7, 7], [0, 0, 0]]), np.zeros(3)), [0]) == 1


def test_a_popular_trap_is_not_taken_for_the_key():
    trap = Choices(np.array([[2, 10, 35], [85, 80, 60], [13, 10, 5]]), np.array([0.9, -0.13, -0.35]))
    assert better_key(trap, [0]) is None


def test_an_option_that_is_accepted_already_is_not_proposed():
    chose = Choices(np.array([[10, 5, 0], [10, 25, 33], [13, 3, 0]]), np.array([-0.7, 0.4, -0.9]))
    assert (better_key(chose, [0]), better_key(chose, [0, 1])) == (1, None)
