from itertools import islice
from random import Random

import pytest

from quizzes import kinds
from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.problems import PROBLEMS
from quizzes.calculations.solution import LEVELS
from quizzes.kinds.formula import Formula


def credits(problem, *typed):
    readings = [
        part.question.read(part.question.shown(), text)
        for part, text in zip(problem.parts, typed, strict=True)
    ]
    return [problem.mark_part(index, readings).credit for index in range(3)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", PROBLEMS)
def test_each_part_follows_from_the_keys_before_it(name, level):
    assert name not in CALCULATIONS
    for drawn in islice(PROBLEMS[name].variants(Random(1), level=level), 40):
        problem = kinds.from_json(drawn.to_json())
        keys = dict(zip("abc", (part.question.answer for part in problem.parts), strict=True))
        for part in problem.parts:
            if part.follows:
                assert Formula(part.follows, "ab").value(keys) == pytest.approx(
                    part.question.answer, rel=1e-8
                )
        assert credits(problem, *(part.question.key_text for part in problem.parts)) == [1, 1, 1]


def proportion(answer, follows="", mistakes=()):
    key = {
        "answer": answer,
        "decimals": 2,
        "proportion": True,
        "mistakes": [{"value": each} for each in mistakes],
    }
    return {"stem": "?", "follows": follows, **key}


F1 = kinds.from_json(
    {
        "kind": "parts",
        "stem": "?",
        "parts": [proportion("0.8", mistakes=["1/9"]), proportion("0.5"), proportion("8/13", "2*a*b/(a+b)")],
    }
)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (("0.4", "0.5", "0.44"), [0, 1, 1]),
        (("0.4", "0.5", "0.62"), [0, 1, 1]),
        (("0.4", "0.5", "0.45"), [0, 1, 0]),
        (("0.11", "0.5", "2/11"), [0, 1, 1]),
        (("40", "", "44%"), [0, 0, 1]),
        (("0", "0", "0"), [0, 0, 0]),
        (("0.4", "0.5", ""), [0, 1, 0]),
    ],
)
def test_a_part_that_is_right_given_an_earlier_slip_earns_its_credit(typed, expected):
    assert credits(F1, *typed) == expected
