"""One chance on three scales: probability, odds and log-odds."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal

from quizzes.calculations.answers import Proportion, Real
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.sigmoid import sigmoid
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.logistic_and_bayes.registry import topic
from quizzes.calculations.writing import equation, frac, plain, tex, text
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Event:
    case: str
    cases: str
    happens: str
    fails: str
    happened: str


EVENTS = (
    Event("a loan", "loans", "is repaid early", "is not repaid early", "were repaid early"),
    Event("a patient", "patients", "responds to treatment", "does not respond to treatment", "responded"),
    Event("a customer", "customers", "renews", "does not renew", "renewed"),
    Event("a flight", "flights", "arrives on time", "does not arrive on time", "arrived on time"),
    Event("a seedling", "seedlings", "survives the winter", "does not survive the winter", "survived"),
    Event("an applicant", "applicants", "accepts an offer", "does not accept an offer", "accepted"),
)
_SOURCES = ("A logistic regression puts", "A classifier puts", "An analyst's model puts")


@dataclass(frozen=True, slots=True)
class Chance:
    event: Event
    successes: int
    trials: int
    stated_as: Literal["probability", "complement", "counts"]

    @property
    def probability(self) -> Fraction:
        return Fraction(self.successes, self.trials)

    @property
    def odds(self) -> Fraction:
        return self.probability / (1 - self.probability)

    @property
    def given(self) -> Json:
        if self.stated_as == "counts":
            return {"successes": self.successes, "trials": self.trials}
        if self.stated_as == "complement":
            return {"complement": float(1 - self.probability)}
        return {"probability": float(self.probability)}

    def present(self, rng: Random) -> str:
        e = self.event
        if self.stated_as == "counts":
            return (
                f"Of {self.trials} {e.cases} in a training set, {self.successes} {e.happened}. "
                f"Take this share as the probability that {e.case} {e.happens}."
            )
        outcome, value = e.happens, plain(self.probability)
        if self.stated_as == "complement":
            outcome, value = e.fails, f"{plain(100 - 100 * self.probability)}%"
        return f"{rng.choice(_SOURCES)} the probability that {e.case} {outcome} at {value}."

    def working(self) -> list[str]:
        """From what the question states to the odds."""
        p = self.probability
        found = {
            "probability": equation("p", p),
            "complement": equation("p", f"1 - {tex(1 - p)}", p),
            "counts": equation("p", frac(self.successes, self.trials), p),
        }
        return [
            f"The probability that {self.event.case} {self.event.happens} is: {found[self.stated_as]}",
            "The odds divide the probability that it happens by the probability that it does not.",
            equation(text("odds"), frac("p", "1 - p"), frac(p, 1 - p), self.odds),
        ]


def chance(rng: Random, level: Level) -> Chance:
    """Easy states the probability, medium that of the opposite outcome, and hard only counts."""
    event = rng.choice(EVENTS)
    if level == "hard":
        trials = rng.randint(30, 400)
        return Chance(event, rng.randint(trials // 10, trials * 9 // 10), trials, "counts")
    return Chance(event, rng.randint(8, 95), 100, "probability" if level == "easy" else "complement")


@topic.calculation(
    "odds",
    "Odds from a probability",
    draws=chance,
    answer=Real(decimals=2, lowest=0.01),
    names=["logistic regression", "logit regression", "LogisticRegression"],
    ambiguous_names=["odds"],
)
def odds(c: Chance) -> Solution:
    p = c.probability
    return Solution(
        question=f"What are the **odds** that {c.event.case} {c.event.happens}? "
        "Give the odds in favour, as a single number.",
        value=c.odds,
        steps=c.working(),
        mistakes={
            "Those are the odds against. The probability that it happens goes on top.": 1 / c.odds,
            "That is the probability $p$ itself. It still has to be divided by $1 - p$.": p,
        },
        droppable_mistakes={
            "That is $1 - p$, the probability that it does not happen.": 1 - p,
            "That is the log-odds. The odds need no logarithm.": math.log(c.odds),
            "That divides by $1 + p$ instead of $1 - p$.": p / (1 + p),
        },
        also_right=rounded_early(lambda share: share(p) / share(1 - p), stages=1),
    )


@topic.calculation(
    "logit",
    "Log-odds of a probability",
    draws=chance,
    answer=Real(decimals=2),
    names=["logit", "logit function", "logit transformation", "logit link", "logit regression"],
    ambiguous_names=["log-odds"],
)
def logit(c: Chance) -> Solution:
    p, value = c.probability, math.log(c.odds)
    return Solution(
        question=f"What is the **logit** (log-odds) of the probability that {c.event.case} "
        f"{c.event.happens}? Use the natural logarithm.",
        value=value,
        steps=[*c.working(), equation(text("logit"), rf"\ln({text('odds')})", rf"\ln({tex(c.odds)})", value)],
        mistakes={
            "That uses the base-10 logarithm instead of the natural one.": math.log10(c.odds),
            "Those are the odds. The logit is their logarithm.": c.odds,
            "That is the logit of the opposite outcome: the odds are upside down.": -value,
        },
        droppable_mistakes={"That is the logarithm of the probability, not of the odds.": math.log(p)},
        also_right=rounded_early(lambda share, ratio: math.log(ratio(share(p) / share(1 - p))), stages=2),
    )


@dataclass(frozen=True, slots=True)
class StatedOdds:
    event: Event
    favour: Fraction
    against: int
    stated_as: Literal["number", "in favour", "against"]

    @property
    def given(self) -> Json:
        return {"favour": float(self.favour), "against": self.against}

    def present(self, rng: Random) -> str:
        stated = {
            "number": f"{plain(self.favour)} (in favour)",
            "in favour": f"{self.favour} to {self.against} in favour",
            "against": f"{self.against} to {self.favour} against",
        }[self.stated_as]
        return f"{rng.choice(_SOURCES)} the odds that {self.event.case} {self.event.happens} at {stated}."


def stated_odds(rng: Random, level: Level) -> StatedOdds:
    """Easy is one number, medium a ratio in favour, and hard a ratio against."""
    event = rng.choice(EVENTS)
    if level == "easy":
        odds = Fraction(rng.randint(2, 19), 20) if rng.random() < 0.3 else Fraction(rng.randint(11, 90), 10)
        return StatedOdds(event, odds, 1, "number")
    favour, against = rng.sample(range(1, 13 if level == "medium" else 20), 2)
    if math.gcd(favour, against) > 1:
        raise Degenerate("Odds are quoted in lowest terms.")
    return StatedOdds(event, Fraction(favour), against, "in favour" if level == "medium" else "against")


@topic.calculation(
    "probability-from-odds",
    "Probability from odds",
    draws=stated_odds,
    answer=Proportion(decimals=2),
    ambiguous_names=["odds"],
)
def probability_from_odds(o: StatedOdds) -> Solution:
    ratio = o.favour / o.against
    p = ratio / (1 + ratio)
    return Solution(
        question=f"What is the **probability** that {o.event.case} {o.event.happens}?",
        value=p,
        steps=[
            f"The odds are {plain(o.favour)} in favour to {o.against} against. "
            "The probability is the part in favour, divided by both parts together.",
            equation("p", frac(o.favour, f"{tex(o.favour)} + {o.against}"), p),
        ],
        mistakes={"That is the probability that it does not happen.": 1 - p},
        droppable_mistakes={
            "Those are the odds in favour. They still have to be divided by 1 plus the odds.": ratio,
            "That is 1 divided by the odds in favour, which gives the odds against.": 1 / ratio,
            "That applies the sigmoid, which is for log-odds, to plain odds.": sigmoid(ratio),
        },
        also_right=rounded_early(lambda odds: odds(ratio) / (1 + odds(ratio)), stages=1),
    )
