"""Boosting: each model works on what the ones before it got wrong."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.calculations.answers import Proportion, Real
from quizzes.calculations.data.node import Setting, tree_setting
from quizzes.calculations.early_rounding import Rounder, rounded_early
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.trees.quantities import QUANTITIES, Quantity
from quizzes.calculations.topics.trees.registry import topic
from quizzes.calculations.writing import added, equation, frac, plain, table, tex, text, times
from quizzes.kinds.values import Json

_NAMES = "ABCDEF"
_ADABOOST = ("AdaBoost", "adaptive boosting", "AdaBoostClassifier")
_ERROR = r"\varepsilon"
_RATIO = frac(f"1 - {_ERROR}", _ERROR)


@dataclass(frozen=True, slots=True)
class Round:
    setting: Setting
    # The examples' weights are in proportion to these.
    parts: tuple[int, ...]
    # The places of the misclassified examples.
    missed: tuple[int, ...]

    @property
    def is_first(self) -> bool:
        return len(set(self.parts)) == 1

    def weight(self, place: int) -> Fraction:
        return Fraction(self.parts[place], sum(self.parts))

    @property
    def error(self) -> Fraction:
        return Fraction(sum(self.parts[place] for place in self.missed), sum(self.parts))

    @property
    def ratio(self) -> Fraction:
        return (1 - self.error) / self.error

    @property
    def given(self) -> Json:
        total = sum(self.parts)
        return {"weights": [part / total for part in self.parts], "missed": list(self.missed)}

    def present(self, rng: Random) -> str:
        s, learner = self.setting, rng.choice(("decision stump", "weak learner"))
        opening = f"An AdaBoost ensemble {s.task}."
        if self.is_first:
            return (
                f"{opening} Its {len(self.parts)} training {s.cases} start with equal weights that add up "
                f"to 1. The first {learner} misclassifies {len(self.missed)} of them."
            )
        rows = (
            (_NAMES[place], self.weight(place), "wrong" if place in self.missed else "right")
            for place in range(len(self.parts))
        )
        return (
            f"{opening} The table shows the weights of its training {s.cases} in one round, and how that "
            f"round's {learner} does on each.\n\n{table([s.case.capitalize(), 'Weight', 'Result'], rows)}"
        )

    def error_working(self) -> str:
        missed = (
            frac(len(self.missed), len(self.parts))
            if self.is_first
            else added(*map(self.weight, self.missed))
        )
        return (
            f"The weighted error is the total weight of the misclassified {self.setting.cases}: "
            f"{equation(_ERROR, missed, self.error)}"
        )


def boosting_round(rng: Random, level: Level) -> Round:
    """Easy has equal weights, medium five unequal ones, and hard six finer ones. None needs rounding."""
    setting = tree_setting(rng, 2)
    if level == "easy":
        count = rng.choice((5, 10, 20, 25, 50, 100))
        drawn = Round(setting, (1,) * count, tuple(range(rng.randint(1, count // 2))))
    else:
        count, step, misses = (5, 5, 2) if level == "medium" else (6, 2, 3)
        cuts = [0, *sorted(rng.sample(range(step, 100, step), count - 1)), 100]
        parts = tuple(end - start for start, end in pairwise(cuts))
        drawn = Round(setting, parts, tuple(sorted(rng.sample(range(count), misses))))
    if not 0.06 <= drawn.error <= 0.44:
        raise Degenerate("The learner is nearly perfect, or little better than chance.")
    return drawn


@topic.calculation(
    "adaboost-learner-weight",
    "Weight of an AdaBoost learner",
    draws=boosting_round,
    answer=Real(decimals=2, lowest=0.01),
    names=_ADABOOST,
)
def adaboost_learner_weight(r: Round) -> Solution:
    alpha = math.log(r.ratio)
    return Solution(
        question=r"What is this learner's **weight $\alpha$ in the final vote**? Use the natural logarithm, "
        "a learning rate of 1, and the version of AdaBoost that has no factor ½ in front of the logarithm.",
        value=alpha,
        steps=[
            r.error_working(),
            equation(
                r"\alpha",
                rf"\ln {_RATIO}",
                rf"\ln {frac(1 - r.error, r.error)}",
                rf"\ln {tex(r.ratio)}",
                alpha,
            ),
        ],
        mistakes={
            "That has the factor ½, which this version leaves out.": alpha / 2,
            "That ratio is upside down: a learner that beats chance gets a positive weight.": -alpha,
            "That is the ratio of right to wrong. It still needs its logarithm.": r.ratio,
        },
        droppable_mistakes={
            "That is the learner's weighted accuracy.": 1 - r.error,
            "That uses the base-10 logarithm instead of the natural one.": math.log10(r.ratio),
        },
        also_right=[
            *rounded_early(lambda ratio: math.log(ratio(r.ratio)), stages=1),
            *rounded_early(lambda log: log(math.log(1 - r.error)) - log(math.log(r.error)), stages=1),
        ],
    )


@topic.calculation(
    "adaboost-instance-weight",
    "New weight of an example in AdaBoost",
    draws=boosting_round,
    answer=Proportion(decimals=3),
    names=_ADABOOST,
)
def adaboost_instance_weight(r: Round) -> Solution:
    s, before, error = r.setting, r.weight(r.missed[0]), r.error
    raised, total = before * r.ratio, 2 * (1 - error)
    which = f"one misclassified {s.case}" if r.is_first else f"{s.case} {_NAMES[r.missed[0]]}"

    def by_factor(alpha: Rounder, factor: Rounder) -> float:
        grown = factor(math.exp(alpha(math.log(r.ratio))))
        return float(before) * grown / (float(error) * grown + float(1 - error))

    return Solution(
        question=rf"Each misclassified {s.case}'s weight is multiplied by $e^\alpha$, where "
        rf"$\alpha = \ln {_RATIO}$ and ${_ERROR}$ is the weighted error. All weights are then rescaled to "
        f"add up to 1. What is the **new weight** of {which}?",
        value=raised / total,
        steps=[
            r.error_working(),
            equation(r"e^\alpha", _RATIO, frac(1 - error, error), r.ratio),
            f"The weight in question grows: {equation(times(before, r.ratio), raised)}",
            "Those classified correctly keep their weights, so all the weights add up to: "
            f"${times(error, r.ratio)}$ ${{}}+ {tex(1 - error)}$ $= {tex(total)}$",
            equation(text("new weight"), frac(raised, total), raised / total),
        ],
        mistakes={
            "That is the weight before rescaling. Divide it by the sum of all the weights.": raised,
            "That is the old weight, but a misclassified example's weight grows.": before,
        },
        droppable_mistakes={
            "That rescales without multiplying first, as for an example that was classified correctly.": (
                before / total
            ),
            "That is the new weight of all the misclassified examples together.": Fraction(1, 2),
        },
        # Nobody keeps fewer places of a weight than the answer needs.
        also_right=[
            *rounded_early(by_factor, stages=2),
            *rounded_early(lambda weight: weight(raised) / float(total), stages=1, places=(3, 4)),
        ],
    )


@dataclass(frozen=True, slots=True)
class Boosting:
    quantity: Quantity
    targets: tuple[int, ...]
    rate: Fraction
    rounds: int
    asked: int

    @property
    def given(self) -> Json:
        return {
            "targets": list(self.targets),
            "rate": float(self.rate),
            "rounds": self.rounds,
            "asked": self.asked,
        }

    def present(self, rng: Random) -> str:
        q = self.quantity
        rate = rng.choice(("a learning rate", "a learning rate (shrinkage)"))
        return (
            f"A gradient boosting model learns to predict {q.meaning}, with squared loss and {rate} of "
            f"{plain(self.rate)}. This is its whole training set.\n\n"
            + table([q.case.capitalize(), "Target"], zip(_NAMES, self.targets, strict=False))
        )


def boosting(rng: Random, level: Level) -> Boosting:
    """Easy has three targets and medium five, and hard runs two rounds. Nothing needs rounding."""
    quantity, count = rng.choice(QUANTITIES), {"easy": 3, "medium": 5, "hard": 4}[level]
    targets = quantity.values(rng, count)
    if level != "medium" and sum(targets) % count:
        raise Degenerate("The mean should be whole.")
    rate = Fraction(rng.randint(1, 4), 10)
    return Boosting(quantity, targets, rate, 2 if level == "hard" else 1, rng.randrange(count))


@topic.calculation(
    "gradient-boosting-update",
    "Gradient boosting update",
    draws=boosting,
    answer=Real(decimals=2, lowest=1),
    names=["gradient boosting", "gradient boosted trees", "gradient boosting machine"],
    ambiguous_names=["GBM", "GBDT"],
)
def gradient_boosting_update(b: Boosting) -> Solution:
    target, start = b.targets[b.asked], Fraction(sum(b.targets), len(b.targets))
    steps = [f"The model starts at the mean: {equation('F_0', frac(sum(b.targets), len(b.targets)), start)}"]
    prediction = start
    for done in range(1, b.rounds + 1):
        before, residual = prediction, target - prediction
        prediction += b.rate * residual
        steps += [
            f"Tree {done} predicts the residual: {equation(f'{target} - {tex(before)}', residual)}",
            "The model adds the learning rate times that.",
            equation(f"F_{done}", added(before, times(b.rate, residual)), prediction),
        ]
    first_step = b.rate * (target - start)
    return Solution(
        question="The model starts from the mean of the targets, and each tree fits the residuals exactly. "
        f"What is its **prediction** for {b.quantity.case} {_NAMES[b.asked]} after "
        f"{'one tree' if b.rounds == 1 else 'two trees'}?",
        value=prediction,
        steps=steps,
        mistakes={
            "That adds the whole residual, without the learning rate.": target,
            "That moves away from the target. The residual is the target minus the prediction.": (
                target - (target - start) * (1 + b.rate) ** b.rounds
            ),
            "That fits the trees to the target itself instead of the residual.": (
                start + b.rounds * b.rate * target
            ),
            "That is the first residual, not the prediction.": target - start,
        },
        droppable_mistakes={
            "That is the starting prediction, before any tree.": start,
            "That steps by 1 minus the learning rate. Step by the rate itself.": (
                target - (target - start) * b.rate**b.rounds
            ),
            "That is the prediction after the first tree only.": start + first_step,
            "That uses the first residual twice. The second tree fits what is left.": (
                start + b.rounds * first_step
            ),
        },
    )
