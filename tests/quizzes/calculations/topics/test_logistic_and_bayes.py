from fractions import Fraction
from random import Random

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.topics.logistic_and_bayes import topic
from quizzes.calculations.topics.logistic_and_bayes.chances import EVENTS, Chance
from quizzes.calculations.topics.logistic_and_bayes.goodness_of_fit import Fit
from tests.quizzes.calculations.oracles import oracle_test


def log_odds(probability=None, complement=None, successes=None, trials=None):
    if complement:
        return -special.logit(complement)
    return special.logit(probability or successes / trials)


def regression(intercept, weights):
    model = LogisticRegression()
    model.coef_, model.intercept_, model.classes_ = np.array([weights]), np.array([intercept]), np.arange(2)
    return model


def odds_ratio(intercept, weights, change):
    before, after = [3, 4][: len(weights)], [3 + change, 4][: len(weights)]
    (no, yes), (no_after, yes_after) = regression(intercept, weights).predict_proba([before, after])
    return (yes_after / no_after) / (yes / no)


def boundary(intercept, weights, values):
    return optimize.brentq(
        lambda x: special.expit(intercept + np.dot(weights, [x, *values[1:]])) - 0.5, 0, 100
    )


def cox_snell_from_likelihoods(cases, null, fitted):
    return 1 - (np.exp(null) / np.exp(fitted)) ** (2 / cases)


def nagelkerke(cases, null, fitted=None, cox_snell=None):
    # A perfect model has a log-likelihood of 0.
    perfect = cox_snell_from_likelihoods(cases, null, 0)
    return (cox_snell or cox_snell_from_likelihoods(cases, null, fitted)) / perfect


def posterior(prior, rates, present):
    model = BernoulliNB()
    model.classes_ = np.arange(2)
    model.class_log_prior_, model.feature_log_prob_ = np.log([prior, 1 - prior]), np.log(rates)
    return model.predict_proba(np.array([present], dtype=float))[0, 0]


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "odds": lambda **given: np.exp(log_odds(**given)),
        "logit": log_odds,
        "probability-from-odds": lambda favour, against: special.expit(np.log(favour / against)),
        "logistic-probability": lambda values, **model: regression(**model).predict_proba([values])[0, 1],
        "logistic-boundary": boundary,
        "odds-ratio": odds_ratio,
        "log-loss": lambda labels, probabilities: -stats.bernoulli.logpmf(labels, probabilities).mean(),
        "cox-snell-r-squared": cox_snell_from_likelihoods,
        "nagelkerke-r-squared": nagelkerke,
        "naive-bayes-posterior": posterior,
        "gaussian-likelihood": lambda mean, deviation, value: stats.norm.pdf(value, mean, deviation),
    },
)


@pytest.mark.parametrize(("id", "key"), [("cox-snell-r-squared", "0.18"), ("nagelkerke-r-squared", "0.26")])
def test_pseudo_r_squared_of_a_worked_case(id, key):
    # 1 - e^-0.2 = 0.1813 and 1 - e^-1.2 = 0.6988.
    fit = Fit(EVENTS[0], 100, Fraction(-60), Fraction(-50))
    assert CALCULATIONS[id].ask(fit, Random(0), "numeric", "easy").key_text == key


def test_odds_from_a_rounded_probability_are_right():
    # Exactly 0.5, but 0.33 / 0.67 = 0.4925.
    question = CALCULATIONS["odds"].ask(Chance(EVENTS[0], 20, 60, "counts"), Random(0), "numeric", "hard")
    credits = [question.mark(question.read(question.shown(), t)).credit for t in ("0.5", "0.49", "0.48")]
    assert credits == [1, 1, 0]


@pytest.mark.parametrize(
    ("name", "elsewhere"),
    [
        ("Odds", "What a bookmaker pays on a winning bet."),
        ("Odds ratio", "Compares exposure between cases and controls."),
        ("Sigmoid", "The last bend of the colon."),
        ("Logistic function", "Describes a population that nears its carrying capacity."),
        ("Bayes' theorem", "Has been used in court to weigh DNA evidence."),
    ],
)
def test_other_subjects_bring_in_nothing(name, elsewhere):
    assert calculations_for([name], f"{name}\n{elsewhere}") == []
