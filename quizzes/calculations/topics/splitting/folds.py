"""What the folds of a cross-validation hold."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count
from quizzes.calculations.data.datasets import Dataset, dataset_of
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.splitting.registry import K_FOLD, topic
from quizzes.calculations.writing import equation, frac, text, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Folds:
    data: Dataset
    k: int

    @property
    def size(self) -> int:
        return self.data.kept // self.k

    @property
    def given(self) -> Json:
        return {**self.data.given, "folds": self.k}

    def present(self, rng: Random) -> str:
        method = rng.choice((f"{self.k}-fold cross-validation", f"cross-validation with {self.k} folds"))
        return f"{self.data.present(rng)} It evaluates the model by {method}."

    def size_steps(self) -> list[str]:
        working = equation(frac(self.data.kept, self.k), self.size)
        return [*self.data.kept_steps(), f"Each of the {self.k} folds holds {working}."]


def _folds(rng: Random, level: Level, *, with_test_set: bool) -> Folds:
    """Four at least: with three, leaving two out is the same as keeping one."""
    if level == "easy":
        k = rng.choice((4, 5, 10))
        return Folds(dataset_of(rng, 100, 2000, step=10 * k, with_test_set=with_test_set), k)
    k = rng.choice((4, 5, 6, 8, 10) if level == "medium" else (6, 7, 8, 9, 12))
    most = 3000 if level == "medium" else 20_000
    return Folds(dataset_of(rng, 200, most, step=k, with_test_set=with_test_set), k)


def folds(rng: Random, level: Level) -> Folds:
    return _folds(rng, level, with_test_set=level == "hard")


def folds_after_test_set(rng: Random, level: Level) -> Folds:
    return _folds(rng, level, with_test_set=True)


@topic.calculation(
    "kfold-train-size", "Training instances in a round of k-fold", draws=folds, answer=Count(), names=K_FOLD
)
def kfold_train_size(cv: Folds) -> Solution:
    data, k = cv.data, cv.k
    training = data.kept - cv.size
    return Solution(
        question=f"On how many {data.project.cases} is the model **trained in one round**?",
        value=training,
        steps=[
            *cv.size_steps(),
            f"A round holds one fold out and trains on the other {k - 1}.",
            equation(text("training"), times(k - 1, cv.size), training),
        ],
        mistakes={
            "That is one fold: the part that is held out, not the part that is trained on.": cv.size,
            "That is all the folds. One of them is held out in each round.": data.kept,
            f"That holds out {k} instances. A round holds out one of {k} equal parts.": data.kept - k,
            "That holds out two folds. A round holds out just one.": training - cv.size,
            **data.test_set_mistake(data.instances // k * (k - 1)),
        },
        ceiling=data.instances,
    )


@topic.calculation(
    "kfold-validation-size",
    "Instances in a validation fold",
    draws=folds_after_test_set,
    answer=Count(),
    names=K_FOLD,
)
def kfold_validation_size(cv: Folds) -> Solution:
    data, k = cv.data, cv.k
    return Solution(
        question=f"How many {data.project.cases} are used for **validation in one round**?",
        value=cv.size,
        steps=[*cv.size_steps(), "A round validates on one fold."],
        mistakes={
            **data.test_set_mistake(data.instances // k),
            "That is the training part of a round. Validation uses the one fold left.": data.kept - cv.size,
        },
        droppable_mistakes={
            f"That divides by {k - 1}, the number of training folds. There are {k} folds.": Fraction(
                data.kept, k - 1
            ),
            "That is the size of the test set, which takes no part in cross-validation.": data.instances
            - data.kept,
        },
        ceiling=data.instances,
    )


@dataclass(frozen=True, slots=True)
class Strata:
    data: Dataset
    k: int
    positives: int
    as_percent: bool = False

    @property
    def percent(self) -> int:
        return 100 * self.positives // self.data.kept

    @property
    def given(self) -> Json:
        return {**self.data.given, "folds": self.k, "positives": self.positives}

    def present(self, rng: Random) -> str:
        amount = f"{self.percent}%" if self.as_percent else f"{self.positives:,}"
        among = "Of those that remain" if self.data.test_percent else "Of these"
        return (
            f"{self.data.present(rng)} {among}, {amount} are {self.data.project.positive}. "
            f"They form the positive class. The model is evaluated by **stratified** {self.k}-fold "
            "cross-validation."
        )


def strata(rng: Random, level: Level) -> Strata:
    """Easy counts the positives, medium gives a percentage, and hard has a test set as well."""
    k = rng.choice((3, 4, 5, 6, 8, 10))
    if level == "easy":
        data = dataset_of(rng, 200, 1500, step=10 * k)
        return Strata(data, k, k * rng.randint(3, data.kept // (3 * k)))
    data = dataset_of(rng, 400, 12_000, step=20 * k, with_test_set=level == "hard")
    percent = rng.choice([percent for percent in range(4, 36) if data.kept * percent % (100 * k) == 0])
    return Strata(data, k, data.kept * percent // 100, as_percent=True)


@topic.calculation(
    "stratified-fold-positives",
    "Positives in a stratified fold",
    draws=strata,
    answer=Count(),
    names=["stratified k-fold", "stratified k-fold cross-validation", "stratified cross-validation"],
    ambiguous_names=["stratification", "stratified sampling", "stratified split"],
)
def stratified_fold_positives(cv: Strata) -> Solution:
    n, k, each = cv.data.kept, cv.k, cv.positives // cv.k
    counted = equation(times(rf"{cv.percent}\%", n), cv.positives)
    return Solution(
        question="How many **positives** does each fold hold?",
        value=each,
        steps=[
            *cv.data.kept_steps(),
            *([f"There are {counted} positives."] if cv.as_percent else []),
            "Stratifying gives every fold the same mix of classes, so the positives are shared out evenly.",
            equation(text("per fold"), frac(cv.positives, k), each),
        ],
        mistakes={
            "That makes half of each fold positive. Stratifying keeps the classes' shares.": n // (2 * k),
            "That counts the positives in the training part of a round, not in one fold.": each * (k - 1),
            "That is the size of a fold, with both classes.": n // k,
            **cv.data.test_set_mistake(each * cv.data.instances // n),
        },
        ceiling=n,
    )


def small_dataset(rng: Random, level: Level) -> Dataset:
    least, most = (12, 60) if level == "easy" else (61, 400)
    return dataset_of(rng, least, most, with_test_set=level == "hard")


@topic.calculation(
    "loocv-fit-count",
    "Fits in leave-one-out cross-validation",
    draws=small_dataset,
    answer=Count(),
    names=["leave-one-out cross-validation", "leave-one-out", "LOOCV"],
)
def loocv_fit_count(data: Dataset) -> Solution:
    n = data.kept
    return Solution(
        question="How many times is the model fitted in **leave-one-out cross-validation**? "
        "Do not count a final refit.",
        value=n,
        steps=[
            *data.kept_steps(),
            f"Each of the {n} {data.project.cases} is left out once, while the model is fitted to the "
            f"other {n - 1}.",
            equation(text("fits"), "n", n),
        ],
        mistakes={
            "That is the number of instances in each fit, not the number of fits.": n - 1,
            "That leaves out just one instance, once. Every instance has its turn.": 1,
            "That is the number of pairs of instances. They are left out one at a time.": n * (n - 1) // 2,
            **data.test_set_mistake(data.instances),
        },
    )
