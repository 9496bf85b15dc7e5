"""Training, validation and test sets."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count
from quizzes.calculations.data.datasets import TEST_PERCENTS, Dataset, dataset_of
from quizzes.calculations.solution import Level, Number, Solution
from quizzes.calculations.topics.splitting.registry import topic
from quizzes.calculations.writing import added, equation, frac, text, times
from quizzes.kinds.values import Json

_PARTITIONING = ("data partitioning", "partitioning data", "data splitting")


@dataclass(frozen=True, slots=True)
class Split:
    data: Dataset
    test_percent: int
    validation_percent: int = 0
    as_ratio: bool = False

    @property
    def percents(self) -> list[int]:
        """Training first and test last."""
        held_out = [percent for percent in (self.validation_percent, self.test_percent) if percent]
        return [100 - sum(held_out), *held_out]

    @property
    def ratio(self) -> list[int]:
        return [percent // math.gcd(*self.percents) for percent in self.percents]

    def size(self, percent: int) -> Fraction:
        return Fraction(self.data.instances * percent, 100)

    @property
    def training(self) -> Fraction:
        return self.size(self.percents[0])

    @property
    def given(self) -> Json:
        return {
            "instances": self.data.instances,
            "test_percent": self.test_percent,
            "validation_percent": self.validation_percent,
        }

    def present(self, rng: Random) -> str:
        if self.as_ratio:
            sets = "training, validation and test" if self.validation_percent else "training and test"
            plan = f"It splits them into {sets} sets in the ratio {':'.join(map(str, self.ratio))}."
        elif self.validation_percent:
            plan = (
                f"It holds out {self.test_percent}% for testing and {self.validation_percent}% for "
                "validation. Both percentages refer to the whole data set."
            )
        else:
            plan = rng.choice(
                (
                    f"It holds out {self.test_percent}% of them for testing, and trains on the rest.",
                    f"A random {self.test_percent}% become the test set, and the rest the training set.",
                )
            )
        return f"{self.data.present(rng)} {plan}"

    def solution(self, mistakes: dict[str, Number]) -> Solution:
        n, percent = self.data.instances, self.percents[0]
        if self.as_ratio:
            parts = sum(self.ratio)
            reason = f"Of {equation(added(*self.ratio), parts)} parts, training gets {self.ratio[0]}."
            share = frac(self.ratio[0], parts)
        else:
            left = " - ".join(rf"{each}\%" for each in (100, *self.percents[1:]))
            share = rf"{percent}\%"
            reason = f"Training gets what is not held out: {equation(left, share)}."
        return Solution(
            question=f"How many {self.data.project.cases} are in the **training set**?",
            value=self.training,
            steps=[reason, equation(text("training"), times(share, n), self.training)],
            mistakes=mistakes,
            ceiling=n,
        )


def _dataset(rng: Random, level: Level) -> Dataset:
    return dataset_of(rng, 100, 2000, step=100) if level == "easy" else dataset_of(rng, 240, 9000, step=20)


def two_way_split(rng: Random, level: Level) -> Split:
    """Easy has round hundreds, and hard gives a ratio."""
    return Split(_dataset(rng, level), rng.choice(TEST_PERCENTS), as_ratio=level == "hard")


def three_way_split(rng: Random, level: Level) -> Split:
    percents = (10, 20) if level == "easy" else (10, 15, 20, 25)
    return Split(_dataset(rng, level), rng.choice(percents), rng.choice(percents[:3]), level == "hard")


@topic.calculation(
    "holdout-train-size",
    "Size of the training set",
    draws=two_way_split,
    answer=Count(),
    names=[*_PARTITIONING, "train-test split", "hold-out split", "hold-out set", "hold-out validation"],
    ambiguous_names=["training set", "test set", "testing set", "hold-out"],
)
def holdout_train_size(split: Split) -> Solution:
    n, test = split.data.instances, split.size(split.test_percent)
    mistakes: dict[str, Number] = {
        "That is the size of the test set.": test,
        "That takes the test set away twice.": n - 2 * test,
    }
    if split.as_ratio:
        training_parts, test_parts = split.ratio
        feedback = f"That holds out {test_parts} in {training_parts}, but there are {sum(split.ratio)} parts."
        mistakes[feedback] = n - Fraction(n * test_parts, training_parts)
    else:
        mistakes["That subtracts the percentage as if it were a count."] = n - split.test_percent
    return split.solution(mistakes)


@topic.calculation(
    "three-way-train-size",
    "Size of the training set in a three-way split",
    draws=three_way_split,
    answer=Count(),
    names=[*_PARTITIONING, "train-validation-test split"],
    ambiguous_names=["validation set", "three-way split"],
)
def three_way_train_size(split: Split) -> Solution:
    without_test = split.size(100 - split.test_percent)
    return split.solution(
        {
            "That takes away only the test set. The validation set is held out too.": without_test,
            "That takes the validation share from what the test set leaves, not from the whole.": (
                without_test * (100 - split.validation_percent) / 100
            ),
            "That is what is held out: the validation and test sets together.": split.data.instances
            - split.training,
        }
    )
