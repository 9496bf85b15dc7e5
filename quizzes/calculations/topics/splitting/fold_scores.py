"""The score of a cross-validation."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import median

from quizzes.calculations.answers import Proportion
from quizzes.calculations.data.datasets import PROJECTS, Project
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.splitting.registry import K_FOLD, topic
from quizzes.calculations.writing import equation, frac, plain, table, text
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class FoldScores:
    thousandths: tuple[int, ...]
    project: Project

    @property
    def given(self) -> Json:
        return {"scores": [each / 1000 for each in self.thousandths]}

    def present(self, rng: Random) -> str:
        scores = [f"{each / 1000:.3f}" for each in self.thousandths]
        shown = rng.choice((", ".join(scores), table(["Fold", "Accuracy"], enumerate(scores, start=1))))
        return (
            f"{self.project.owner} evaluates a model to {self.project.aim} by cross-validation, with "
            f"{len(scores)} folds of equal size. These are its accuracies on the held-out folds.\n\n{shown}"
        )


def fold_scores(rng: Random, level: Level) -> FoldScores:
    """With as many places as the key, which would otherwise stand out beside the best fold or the median."""
    k = rng.choice({"easy": (3, 4), "medium": (5, 6), "hard": (8, 10)}[level])
    lowest = rng.randint(580, 820)
    return FoldScores(tuple(rng.choices(range(lowest, lowest + 160), k=k)), rng.choice(PROJECTS))


@topic.calculation(
    "kfold-mean-score",
    "Cross-validated score",
    draws=fold_scores,
    answer=Proportion(decimals=3),
    names=[*K_FOLD, "cross_val_score"],
)
def kfold_mean_score(cv: FoldScores) -> Solution:
    scores = [Fraction(each, 1000) for each in cv.thousandths]
    k, total = len(scores), Fraction(sum(scores))
    return Solution(
        question="What is the model's **cross-validated accuracy**?",
        value=total / k,
        steps=[
            f"It is the mean over all {k} folds, whose accuracies add up to {plain(total)}.",
            equation(text("accuracy"), frac(total, k), total / k),
        ],
        mistakes={
            "That is the best fold, which flatters the model. Average them all.": max(scores),
            "That divides by $k - 1$. All $k$ folds have a score.": total / (k - 1),
            "That is the median of the folds. The cross-validated score is their mean.": median(scores),
        },
        droppable_mistakes={"That is the worst fold. Average them all.": min(scores)},
    )
