"""Ensembles whose models work side by side: averages and random subspaces."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import median

from quizzes.calculations.answers import Count, Real
from quizzes.calculations.data.node import SETTINGS, Setting
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.trees.quantities import QUANTITIES, Quantity
from quizzes.calculations.topics.trees.registry import PARALLEL_ENSEMBLE, topic
from quizzes.calculations.writing import added, equation, frac, plain, table, text, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Forecasts:
    quantity: Quantity
    predictions: tuple[int, ...]
    weights: tuple[Fraction, ...]

    @property
    def is_forest(self) -> bool:
        return len(set(self.weights)) == 1

    @property
    def given(self) -> Json:
        return {"predictions": list(self.predictions), "weights": [float(each) for each in self.weights]}

    def present(self, rng: Random) -> str:
        q, count = self.quantity, len(self.predictions)
        if self.is_forest:
            *others, last = self.predictions
            return (
                f"A {rng.choice(('small ', ''))}random forest predicts {q.meaning}. For one {q.case}, "
                f"its {count} trees predict {', '.join(map(str, others))} and {last}."
            )
        rows = zip("ABCD", self.predictions, self.weights, strict=False)
        return (
            f"A voting ensemble of {count} regression models predicts {q.meaning}. The table shows each "
            f"model's prediction for one {q.case}, and its weight in the ensemble.\n\n"
            + table(["Model", "Prediction", "Weight"], rows)
        )


def forecasts(rng: Random, level: Level) -> Forecasts:
    """Easy is a forest, medium has whole weights, and hard has four decimal ones."""
    quantity = rng.choice(QUANTITIES)
    if level == "easy":
        count = rng.randint(3, 5)
        return Forecasts(quantity, quantity.values(rng, count), (Fraction(1),) * count)
    # With these totals each weight's share has two decimals at most, so no student needs to round it.
    count, total, unit = (3, rng.choice((5, 10)), 1) if level == "medium" else (4, rng.choice((20, 25)), 10)
    parts = [rng.randint(1, total // 2) for _ in range(count - 1)]
    parts.append(total - sum(parts))
    if parts[-1] < 1 or len(set(parts)) == 1:
        raise Degenerate("The weights must be positive, and not all equal.")
    return Forecasts(quantity, quantity.values(rng, count), tuple(Fraction(part, unit) for part in parts))


@topic.calculation(
    "ensemble-average",
    "Prediction of a regression ensemble",
    draws=forecasts,
    answer=Real(decimals=1, lowest=1),
    hard_answer=Real(decimals=2, lowest=1),
    names=[
        *PARALLEL_ENSEMBLE,
        "random forest",
        "random forest regression",
        "RandomForestRegressor",
        "VotingRegressor",
    ],
    ambiguous_names=["ensemble", "ensemble averaging", "model averaging", "weighted voting"],
)
def ensemble_average(f: Forecasts) -> Solution:
    terms = [weight * value for weight, value in zip(f.weights, f.predictions, strict=True)]
    total, weight = sum(terms, Fraction()), sum(f.weights, Fraction())
    if f.is_forest:
        working = ["A forest predicts the mean of its trees.", equation(added(*terms), total)]
    else:
        working = [
            "Multiply each prediction by its weight, add the results, and divide by the sum of the weights.",
            "\n".join(
                f"- {name}: {equation(times(each, value), term)}"
                for name, each, value, term in zip("ABCD", f.weights, f.predictions, terms, strict=False)
            ),
        ]
    return Solution(
        question=f"What does the **{'forest' if f.is_forest else 'ensemble'} predict** for this "
        f"{f.quantity.case}?" + ("" if f.is_forest else " It takes a weighted mean."),
        value=total / weight,
        steps=[*working, equation(text("prediction"), frac(total, weight), total / weight)],
        mistakes={
            "That is the total. It still has to be divided to give a mean.": total,
            "That is the median of the predictions, not their mean.": median(map(Fraction, f.predictions)),
        },
        droppable_mistakes={
            "That is the highest prediction, but every model has a say.": max(f.predictions),
            "That is the lowest prediction, but every model has a say.": min(f.predictions),
            "That is midway between the extremes, but every model has a say.": Fraction(
                min(f.predictions) + max(f.predictions), 2
            ),
            "That is the plain mean, which ignores the weights.": Fraction(sum(f.predictions), len(terms)),
            "That divides by the number of models, not by the sum of the weights.": total / len(terms),
        },
        ceiling=max(f.predictions),
    )


@dataclass(frozen=True, slots=True)
class Subspace:
    setting: Setting
    features: int
    chosen: int

    @property
    def given(self) -> Json:
        return {"features": self.features, "chosen": self.chosen}

    def present(self, rng: Random) -> str:
        return (
            f"An ensemble of {rng.choice(('decision trees', 'classifiers'))} {self.setting.task}, "
            f"using {self.features} features. By the random subspace method, each member is trained on "
            f"just {self.chosen} of the features, drawn without replacement."
        )


def subspace(rng: Random, level: Level) -> Subspace:
    """Pairs, then three or four features, then five to seven."""
    chosen = rng.choice({"easy": (2,), "medium": (3, 4), "hard": (5, 6, 7)}[level])
    return Subspace(rng.choice(SETTINGS), rng.randint(chosen + 2, 40), chosen)


@topic.calculation(
    "random-subspace-count",
    "Number of random subspaces",
    draws=subspace,
    answer=Count(),
    names=["random subspace", "feature bagging", "attribute bagging"],
)
def random_subspace_count(s: Subspace) -> Solution:
    d, m = s.features, s.chosen
    return Solution(
        question="How many **different sets of features** could a member receive?",
        value=math.comb(d, m),
        steps=[
            f"There are {plain(math.perm(d, m))} ways to pick {m} of {d} features one after another. "
            f"Their order does not matter, so each set has been counted ${m}!$ times.",
            equation(
                f"C({d}, {m})",
                frac(f"{d}!", times(f"{m}!", f"{d - m}!")),
                frac(math.perm(d, m), math.factorial(m)),
                math.comb(d, m),
            ),
        ],
        mistakes={
            "That counts each order of the same features as another set.": math.perm(d, m),
            "That lets a feature be picked again, and counts each order too.": d**m,
        },
        droppable_mistakes={
            "That multiplies the two numbers, which does not count sets.": d * m,
            "That lets a feature be picked more than once.": math.comb(d + m - 1, m),
        },
    )
