"""The cost of comparing models and searching a grid."""

import math
from dataclasses import dataclass
from random import Random

from quizzes.calculations.answers import Count
from quizzes.calculations.data.datasets import PROJECTS, Project
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.splitting.registry import K_FOLD, topic
from quizzes.calculations.writing import added, equation, text, times
from quizzes.kinds.values import Json

_FAMILIES = ("decision trees", "neural networks", "support vector machines", "random forests")
_FOLDS = (3, 4, 5, 6, 8, 10)
_ONE_FOLD_SHORT = "That counts $k - 1$ fits for each. A fit uses $k - 1$ folds, but there are $k$ rounds."
_GRID_SEARCH = ("GridSearchCV", "hyperparameter grid", "hyperparameter tuning", "hyperparameter search")

# Each hyperparameter with the values that a grid may try.
_MODELS = {
    "a random forest": {
        "Number of trees": "50 100 200 300 500 800",
        "Maximum depth": "3 5 8 10 15 20 30",
        "Minimum leaf size": "1 2 4 5 10 20",
        "Features per split": "2 3 4 6 8",
    },
    "a neural network": {
        "Learning rate": "0.0001 0.0003 0.001 0.003 0.01 0.1",
        "Hidden units": "8 16 32 64 128 256 512",
        "Batch size": "16 32 64 128 256",
        "Dropout rate": "0 0.1 0.2 0.3 0.4 0.5",
    },
    "a gradient boosting model": {
        "Number of trees": "50 100 150 200 400 600",
        "Learning rate": "0.01 0.02 0.05 0.1 0.2 0.3",
        "Maximum depth": "1 2 3 4 5 6 8",
        "Share of rows per tree": "0.5 0.6 0.7 0.8 1",
    },
    "a decision tree": {
        "Maximum depth": "2 3 4 6 8 10 12",
        "Minimum leaf size": "1 2 5 10 20 50",
        "Maximum leaves": "8 16 32 64 128",
        "Pruning strength": "0 0.001 0.005 0.01 0.02 0.05",
    },
}


@dataclass(frozen=True, slots=True)
class Comparison:
    # How many models of each family.
    models: tuple[int, ...]
    k: int

    @property
    def given(self) -> Json:
        return {"models": list(self.models), "folds": self.k}

    def present(self, rng: Random) -> str:
        project, families = rng.choice(PROJECTS), rng.sample(_FAMILIES, len(self.models))
        *others, last = (f"{count} {family}" for count, family in zip(self.models, families, strict=True))
        candidates = f"{', '.join(others)} and {last}" if others else last
        return (
            f"{project.owner} wants to {project.aim}. It compares {candidates}, each with its own settings, "
            f"by {self.k}-fold cross-validation."
        )


def comparison(rng: Random, level: Level) -> Comparison:
    families = {"easy": 1, "medium": 2, "hard": 3}[level]
    return Comparison(tuple(rng.randint(2, 12) for _ in range(families)), rng.choice(_FOLDS))


def _surplus_fits(models: int, k: int) -> dict[str, int]:
    return {
        "That refits each one on all the data afterwards. Count only the $k$ rounds.": models * (k + 1),
        "That counts a fit for each training fold. A round fits once, on them all.": models * k * (k - 1),
        "That counts validating as a fit. A round trains only once.": 2 * models * k,
    }


@topic.calculation(
    "kfold-fit-count", "Fits to compare models by k-fold", draws=comparison, answer=Count(), names=K_FOLD
)
def kfold_fit_count(plan: Comparison) -> Solution:
    models, k = sum(plan.models), plan.k
    return Solution(
        question="How many **fits** (training runs) does that take in all? Do not count a final refit.",
        value=models * k,
        steps=[
            f"There are {equation(added(*plan.models), models)} models. Each is fitted {k} times, "
            "once for every fold that is held out.",
            equation(text("fits"), times(models, k), models * k),
        ],
        mistakes={
            _ONE_FOLD_SHORT: models * (k - 1),
            "That is one fit for each model. Cross-validation fits it afresh in every round.": models,
            "That adds the models and the folds. Every model goes through every round.": models + k,
        },
        droppable_mistakes={
            **_surplus_fits(models, k),
            "That is the number of fits for a single model.": k,
        },
    )


@dataclass(frozen=True, slots=True)
class Grid:
    model: str
    values: dict[str, list[str]]
    k: int
    project: Project

    @property
    def lengths(self) -> list[int]:
        return [len(values) for values in self.values.values()]

    @property
    def candidates(self) -> int:
        return math.prod(self.lengths)

    @property
    def given(self) -> Json:
        return {"lengths": self.lengths, "folds": self.k}

    def present(self, rng: Random) -> str:
        method = rng.choice((f"{self.k}-fold cross-validation", f"cross-validation on {self.k} folds"))
        lines = "\n".join(f"- {name}: {', '.join(values)}" for name, values in self.values.items())
        return (
            f"{self.project.owner} tunes {self.model} to {self.project.aim}. "
            f"It runs a grid search, with {method}, over these values:\n\n{lines}"
        )

    def candidates_step(self) -> str:
        working = equation(times(*self.lengths), self.candidates)
        return f"The grid tries every combination, so multiply the lengths of the lists: {working}."


def grid(rng: Random, level: Level) -> Grid:
    """Two hyperparameters on easy, three on medium and four on hard."""
    model = rng.choice(list(_MODELS))
    values = {}
    for name in rng.sample(list(_MODELS[model]), {"easy": 2, "medium": 3, "hard": 4}[level]):
        offered = _MODELS[model][name].split()
        values[name] = sorted(rng.sample(offered, rng.randint(2, len(offered))), key=float)
    return Grid(model, values, rng.choice(_FOLDS), rng.choice(PROJECTS))


@topic.calculation(
    "gridsearch-candidate-count",
    "Combinations in a grid search",
    draws=grid,
    answer=Count(),
    names=_GRID_SEARCH,
    ambiguous_names=["grid search"],
)
def gridsearch_candidate_count(search: Grid) -> Solution:
    lengths = search.lengths
    return Solution(
        question="How many different **candidates** (settings of the model) does the search compare?",
        value=search.candidates,
        steps=[search.candidates_step(), "The folds change the number of fits, but not of candidates."],
        mistakes={
            "That adds the lengths of the lists. Every value meets all the others, so multiply.": sum(
                lengths
            ),
            "That is the length of the longest list. The search combines all the lists.": max(lengths),
            "That is the number of fits: it counts each candidate once for every fold.": search.candidates
            * search.k,
        },
        droppable_mistakes={
            "That multiplies the number of values by the number of hyperparameters.": sum(lengths)
            * len(lengths),
        },
    )


@topic.calculation(
    "gridsearch-fit-count",
    "Fits in a grid search",
    draws=grid,
    answer=Count(),
    names=_GRID_SEARCH,
    ambiguous_names=["grid search"],
)
def gridsearch_fit_count(search: Grid) -> Solution:
    candidates, k = search.candidates, search.k
    fits = candidates * k
    return Solution(
        question="How many **fits** (training runs) does the search make? "
        "Do not count the final refit with the best values.",
        value=fits,
        steps=[
            search.candidates_step(),
            f"Each combination is fitted {k} times, once for every fold that is held out.",
            equation(text("fits"), times(candidates, k), fits),
        ],
        mistakes={
            "That is the number of combinations. Each is fitted once for every fold.": candidates,
            "That adds the lengths of the lists, which should be multiplied.": sum(search.lengths) * k,
            "That counts the final refit too.": fits + 1,
            _ONE_FOLD_SHORT: fits - candidates,
        },
        droppable_mistakes={
            **_surplus_fits(candidates, k),
            "That is one fit for each combination and a final refit, with no folds.": candidates + 1,
        },
    )
