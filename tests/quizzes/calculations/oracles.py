"""The test that each topic's module makes from its oracles."""

from itertools import islice
from random import Random

import pytest

SEEDS = 200


def oracle_test(topic, oracles, few=None):
    """`oracles` maps each id to a function that takes a question's `given` by name and returns the key.

    `few` gives the number of variants for the calculations that have fewer than 200.
    """

    @pytest.mark.parametrize("calculation", topic.calculations, ids=lambda calculation: calculation.id)
    def test(calculation):
        oracle = oracles[calculation.id]
        for seed in range(SEEDS):
            question = calculation.numeric(Random(seed))
            expected = float(oracle(**question.about.given))
            assert float(question.answer) == pytest.approx(expected, rel=1e-7, abs=1e-9), question.stem

        expected_count = (few or {}).get(calculation.id, SEEDS)
        givens = [repr(each.about.given) for each in islice(calculation.variants(Random(0)), SEEDS)]
        assert len(set(givens)) == len(set(givens[:expected_count])) == expected_count

    return test
