"""Classifiers that vote."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import median

from quizzes.calculations.answers import Count, Proportion
from quizzes.calculations.data.node import Setting, tree_setting
from quizzes.calculations.early_rounding import Rounder, rounded_early
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.trees.registry import PARALLEL_ENSEMBLE, topic
from quizzes.calculations.writing import added, equation, frac, plain, table, tex, text, times
from quizzes.kinds.values import Json

_WRAPPING_PLUS = "$ ${}+ "
_HALF = Fraction(1, 2)
_VOTERS: dict[Level, int] = {"easy": 3, "medium": 5, "hard": 7}
_VOTING = ("voting classifier", "voting ensemble")


@dataclass(frozen=True, slots=True)
class Votes:
    setting: Setting
    # Each model's probability of the first class.
    shown: tuple[Fraction, ...]
    asked_class: int

    @property
    def probabilities(self) -> list[Fraction]:
        """Of the class that is asked about."""
        return [1 - p if self.asked_class else p for p in self.shown]

    @property
    def votes(self) -> int:
        return sum(p > _HALF for p in self.probabilities)

    @property
    def mean(self) -> Fraction:
        return sum(self.probabilities, Fraction()) / len(self.shown)

    @property
    def name(self) -> str:
        return f"“{self.setting.classes[self.asked_class]}”"

    @property
    def given(self) -> Json:
        return {"probabilities": [float(p) for p in self.shown], "asked_class": self.asked_class}

    def present(self, rng: Random) -> str:
        s = self.setting
        first, second = s.classes
        return (
            f"{rng.choice(('An ensemble', 'A voting ensemble'))} of {len(self.shown)} classifiers {s.task}. "
            f"The classes are “{first}” and “{second}”. The table shows their outputs for one {s.case}.\n\n"
            + table(["Classifier", f"Probability of “{first}”"], zip("ABCDEFG", self.shown, strict=False))
        )

    def working(self) -> str:
        how = ", each 1 minus the value in the table," if self.asked_class else ""
        return f"The probabilities of {self.name}{how} are {', '.join(map(plain, self.probabilities))}."

    def verdict(self, support: Fraction) -> str:
        winner = self.asked_class if support > _HALF else 1 - self.asked_class
        side = "more" if support > _HALF else "less"
        return f"That is {side} than half, so the ensemble predicts “{self.setting.classes[winner]}”."


def votes(rng: Random, level: Level) -> Votes:
    """Three, five or seven models. Hard asks about the class that the table does not show."""
    count, step = _VOTERS[level], 5 if level == "easy" else 1
    ayes = rng.choice((rng.randint(0, count), rng.randint(1, count - 1), rng.randint(1, count - 1)))
    # A lukewarm majority against a confident minority is where soft and hard voting part ways.
    reach = (20, 45) if 2 * ayes > count else (45, 20)
    if rng.random() < 0.3:
        reach = (45, 45)
    hundredths = [50 + rng.randrange(5, reach[0] + 1, step) for _ in range(ayes)]
    hundredths += [50 - rng.randrange(5, reach[1] + 1, step) for _ in range(count - ayes)]
    shown = tuple(Fraction(each, 100) for each in rng.sample(hundredths, count))
    drawn = Votes(tree_setting(rng, 2), shown, asked_class=int(level == "hard"))
    if abs(drawn.mean - _HALF) < 0.01:
        raise Degenerate("The soft vote is as good as tied.")
    return drawn


@topic.calculation(
    "hard-vote-count",
    "Hard voting",
    draws=votes,
    answer=Count(lowest=0),
    names=[*_VOTING, *PARALLEL_ENSEMBLE, "hard voting"],
    ambiguous_names=["majority vote", "majority voting", "ensemble", "voting"],
)
def hard_vote_count(v: Votes) -> Solution:
    count = len(v.shown)
    most_confident = max(v.probabilities, key=lambda p: abs(p - _HALF))
    return Solution(
        question=f"Under **hard voting** with a threshold of 0.5, how many votes does {v.name} get?",
        value=v.votes,
        steps=[
            "In hard voting each classifier casts one vote, for the class that it finds more probable.",
            v.working(),
            f"Count those above 0.5: {equation(text('votes'), v.votes)} out of {count}. "
            + v.verdict(Fraction(v.votes, count)),
        ],
        mistakes={"Those are the votes for the other class.": count - v.votes},
        droppable_mistakes={
            "That adds the probabilities. In hard voting each classifier casts one whole vote.": count
            * v.mean,
            "That lets the most confident classifier decide every vote.": count * (most_confident > _HALF),
        },
        ceiling=count,
    )


@topic.calculation(
    "soft-vote-probability",
    "Soft voting",
    draws=votes,
    answer=Proportion(decimals=2),
    names=[*_VOTING, "soft voting"],
    ambiguous_names=["voting"],
)
def soft_vote_probability(v: Votes) -> Solution:
    count = len(v.shown)
    return Solution(
        question="Under **soft voting** with equal weights, "
        f"what probability does the ensemble give {v.name}?",
        value=v.mean,
        steps=[
            "Soft voting takes the mean of the classifiers' probabilities.",
            v.working(),
            equation("p", frac(text("sum"), count), frac(count * v.mean, count), v.mean),
            v.verdict(v.mean),
        ],
        mistakes={
            "That is the share of the hard votes, which ignores how sure each classifier is.": Fraction(
                v.votes, count
            ),
            "That is the probability of the other class.": 1 - v.mean,
        },
        droppable_mistakes={
            "That is the highest probability, not the mean.": max(v.probabilities),
            "That is the median of the probabilities, not the mean.": median(v.probabilities),
            "That multiplies the probabilities instead of averaging them.": math.prod(v.probabilities),
        },
    )


@dataclass(frozen=True, slots=True)
class Jury:
    setting: Setting
    accuracies: tuple[Fraction, Fraction, Fraction]
    as_error_rates: bool = False

    @property
    def given(self) -> Json:
        return {"accuracies": [float(each) for each in self.accuracies]}

    def present(self, rng: Random) -> str:
        first, second, third = self.accuracies
        if self.as_error_rates:
            record = f"Each has an error rate of {plain(100 - 100 * first)}%"
        elif first == second == third:
            record = f"Each has an accuracy of {rng.choice((plain(first), f'{plain(100 * first)}%'))}"
        else:
            record = f"Their accuracies are {plain(first)}, {plain(second)} and {plain(third)}"
        return (
            f"An ensemble of three binary classifiers {self.setting.task}. It outputs the class that at "
            f"least two of them choose. {record}, and they make their errors independently of one another."
        )


def jury(rng: Random, level: Level) -> Jury:
    """Easy states one accuracy, medium one error rate, and hard three accuracies."""
    setting = tree_setting(rng, 2)
    if level == "hard":
        first, second, third = (Fraction(each, 100) for each in rng.sample(range(55, 96, 5), 3))
        return Jury(setting, (first, second, third))
    each = (
        Fraction(rng.randint(56, 90), 100) if level == "easy" else Fraction(rng.randrange(565, 900, 10), 1000)
    )
    return Jury(setting, (each, each, each), as_error_rates=level == "medium")


@topic.calculation(
    "majority-vote-accuracy",
    "Accuracy of a majority vote",
    draws=jury,
    answer=Proportion(decimals=2),
    names=["majority vote accuracy", "ensemble accuracy"],
    ambiguous_names=["majority vote", "majority voting", "wisdom of the crowd", "Condorcet's jury theorem"],
)
def majority_vote_accuracy(j: Jury) -> Solution:
    a, b, c = j.accuracies
    unanimous = a * b * c
    one_wrong = [(b, c, 1 - a), (a, c, 1 - b), (a, b, 1 - c)]
    two_right = sum(math.prod(factors) for factors in one_wrong)
    ways = [times(3, *one_wrong[2])] if a == b == c else [times(*factors) for factors in one_wrong]

    def working(square: Rounder, product: Rounder, total: Rounder) -> float:
        chances = [product(square(float(x) * float(y)) * float(z)) for x, y, z in [(a, b, c), *one_wrong]]
        return total(chances[0]) + total(sum(chances[1:]))

    return Solution(
        question="What is the **accuracy of the ensemble**?",
        value=unanimous + two_right,
        steps=[
            "The vote is right if all three are, or if exactly two are. Any one of them may be wrong.",
            f"- All three: {equation(times(a, b, c), unanimous)}\n"
            f"- Exactly two: ${_WRAPPING_PLUS.join(ways)}$ $= {tex(two_right)}$",
            equation(text("accuracy"), added(unanimous, two_right), unanimous + two_right),
        ],
        mistakes={
            "That is the accuracy of an average member. The vote does better.": (a + b + c) / 3,
            "That is the probability that all three are right, but two are enough.": unanimous,
        },
        droppable_mistakes={
            "That is the probability that at least one is right, but the vote needs two.": (
                1 - (1 - a) * (1 - b) * (1 - c)
            ),
            "That is the probability that exactly two are right. Add the case that all three are.": two_right,
            "That is the error rate of the ensemble.": 1 - unanimous - two_right,
        },
        also_right=rounded_early(working, stages=3),
    )
