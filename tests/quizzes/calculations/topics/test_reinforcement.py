import statistics
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from sklearn.preprocessing import normalize

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.topics.reinforcement import topic
from quizzes.calculations.topics.reinforcement.registry import AGENTS
from quizzes.calculations.topics.reinforcement.rewards import Episode
from quizzes.calculations.topics.reinforcement.values import Move
from tests.quizzes.calculations.oracles import oracle_test


def churn(start, end, new):
    at_start, at_end = set(range(start)), set(range(start + new)[-end:])
    return len(at_start - at_end) / len(at_start)


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "discounted-return": lambda rewards, gamma: np.polyval(rewards[::-1], gamma),
        "expected-reward": lambda payoffs, chances: np.average(payoffs, weights=chances),
        "q-learning-update": lambda q, reward, next_values, alpha, gamma: np.interp(
            alpha, [0, 1], [q, np.max(reward + gamma * np.array(next_values))]
        ),
        "monte-carlo-value": lambda returns: statistics.fmean(each for each in returns if each is not None),
        "transition-probability": lambda counts, action, next_state: normalize(counts, "l1")[
            action, next_state
        ],
        "churn-rate": churn,
    },
)


def test_q_learning_looks_up_the_action_taken_and_the_best_of_the_new_state():
    q = tuple(tuple(map(Fraction, row)) for row in ((1, 4, 2), (9, 9, 9), (5, 3, 10)))
    move = Move(q, 0, 1, 2, -2, Fraction("0.2"), Fraction("0.9"), AGENTS[0], shows_table=True)
    # The target is −2 + 0.9 × 10 = 7, and a fifth of the way from 4 to 7 is 4.6.
    assert CALCULATIONS["q-learning-update"].ask(move, Random(0), "numeric", "hard").answer == Fraction("4.6")


def test_a_return_from_rounded_factors_is_right():
    # Exactly 2 − 0.9 + 4.05 + 5.832 = 10.982, but 10.99 with 0.73 for 0.9³.
    episode = Episode((2, -1, 5, 8), Fraction("0.9"))
    question = CALCULATIONS["discounted-return"].ask(episode, Random(0), "numeric", "medium")
    marks = [question.mark(question.read(question.shown(), typed)) for typed in ("10.98", "10.99", "11.00")]
    assert [mark.credit for mark in marks] == [1, 1, 0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Reinforcement", "A reward that makes a behaviour more likely."),
        ("Reward", "What an agent is offered under a unilateral contract."),
        ("Discount factor", "The present value of one euro paid next year."),
        ("Churn", "A vessel for making butter."),
        ("Monte Carlo", "A district of Monaco."),
        ("Q-value", "The energy released by a nuclear reaction."),
    ],
)
def test_other_meanings_bring_in_nothing(name, text):
    assert calculations_for([name], f"{name} {text}") == []
