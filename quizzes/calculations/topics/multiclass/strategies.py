"""What follows from the number of classes: one-vs-one, one-vs-all, and the size of the matrix."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, round_to
from quizzes.calculations.data.confusion import KEEP_EXACT
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.multiclass.registry import MULTICLASS, MULTICLASS_MATRIX, topic
from quizzes.calculations.writing import equation, frac, plain, tex, text, times
from quizzes.kinds.values import Json

# Each task with the most classes that it could have.
_TASKS = (
    ("A recycling plant sorts waste into {} materials.", 12),
    ("A fitness watch tells {} kinds of exercise apart.", 25),
    ("A help desk routes each ticket to one of {} teams.", 30),
    ("A news site files each article under one of {} subjects.", 40),
    ("A car's camera recognises {} kinds of road sign.", 90),
    ("A translation service detects which of {} languages a message is in.", 130),
    ("A nature app identifies {} species of bird by their song.", 250),
    ("An online shop puts each product into one of {} categories.", 250),
    ("A herbarium matches photographs of leaves to {} species of tree.", 250),
)
_METHODS = (
    "The model is built from binary classifiers.",
    "The model is built from support vector machines, each of which separates just two classes.",
    "The model is built from perceptrons, each of which separates just two classes.",
)
_CLASSES: dict[Level, tuple[int, int]] = {"easy": (4, 12), "medium": (13, 40), "hard": (41, 220)}


def _task(classes: int, rng: Random) -> str:
    """With a gap for the number of classes."""
    return rng.choice([task for task, most in _TASKS if classes <= most])


@dataclass(frozen=True, slots=True)
class ManyClasses:
    classes: int
    # Whether the stem also gives numbers that play no part.
    distracts: bool = False

    @property
    def pairs(self) -> int:
        return math.comb(self.classes, 2)

    @property
    def given(self) -> Json:
        return {"classes": self.classes}

    def present(self, rng: Random) -> str:
        task = _task(self.classes, rng).format(self.classes)
        if self.distracts:
            examples, features = self.classes * 50 * rng.randint(2, 8), rng.randint(8, 60)
            task += f" The training set has {examples:,} examples with {features} features each."
        return f"{task} {rng.choice(_METHODS)}"


def many_classes(rng: Random, level: Level) -> ManyClasses:
    """Four at least: with three classes, both strategies train three classifiers."""
    return ManyClasses(rng.randint(*_CLASSES[level]), distracts=level != "easy")


@topic.calculation(
    "ovo-classifier-count",
    "Number of one-vs-one classifiers",
    draws=many_classes,
    answer=Count(),
    names=[*MULTICLASS, "one-vs-one", "OneVsOneClassifier"],
    ambiguous_names=["OvO", "all-vs-all", "pairwise classification"],
)
def ovo_classifier_count(task: ManyClasses) -> Solution:
    k, pairs = task.classes, task.pairs
    return Solution(
        question="How many binary classifiers does the **one-vs-one** (OvO) strategy train?",
        value=pairs,
        steps=[
            f"One-vs-one trains a classifier for each pair of classes. Each of the $K = {k}$ classes "
            f"meets the {k - 1} others. That counts every pair twice, so halve it.",
            equation(text("classifiers"), frac("K(K - 1)", 2), frac(times(k, k - 1), 2), pairs),
        ],
        mistakes={
            "That counts every pair twice: A against B is the same classifier as B against A.": 2 * pairs,
            "That is the one-vs-all count: a classifier for each class, not for each pair.": k,
            "That is $K(K + 1)/2$, which also pairs each class with itself.": pairs + k,
            "That is $K^2$, which counts every pair twice and pairs each class with itself.": k**2,
        },
        droppable_mistakes={
            "That counts the pairs among $K - 1$ classes. Every class takes part.": math.comb(k - 1, 2),
        },
    )


@topic.calculation(
    "ova-classifier-count",
    "Number of one-vs-all classifiers",
    draws=many_classes,
    answer=Count(),
    names=[*MULTICLASS, "one-vs-all", "one-vs-rest", "one-vs-the-rest", "OneVsRestClassifier"],
    ambiguous_names=["OvA", "OvR"],
)
def ova_classifier_count(task: ManyClasses) -> Solution:
    k = task.classes
    return Solution(
        question="How many binary classifiers does the **one-vs-all** (OvA, or one-vs-rest) strategy train?",
        value=k,
        steps=[
            "One-vs-all trains a classifier for each of the $K$ classes, "
            f"which learns to tell that class from the other {k - 1} taken together.",
            equation(text("classifiers"), "K", k),
        ],
        mistakes={
            "That is the one-vs-one count: a classifier for each pair, not for each class.": task.pairs,
            "That leaves one class out. Every class needs a classifier of its own.": k - 1,
            "That is one classifier for everything, but a binary classifier separates just two classes.": 1,
        },
        droppable_mistakes={
            "That is two for each class. One classifier covers both the class and the rest.": 2 * k,
        },
    )


class KnownPairs(ManyClasses):
    """The number of one-vs-one classifiers is told in place of the number of classes."""

    @property
    def given(self) -> Json:
        return {"classifiers": self.pairs}

    def present(self, rng: Random) -> str:
        return (
            f"{_task(self.classes, rng).format('$K$')} {rng.choice(_METHODS)} "
            f"The one-vs-one (OvO) strategy trains {self.pairs:,} of them."
        )


def known_pairs(rng: Random, level: Level) -> KnownPairs:
    return KnownPairs(rng.randint(*_CLASSES[level]))


@topic.calculation(
    "classes-from-ovo-count",
    "Number of classes from a one-vs-one count",
    draws=known_pairs,
    answer=Count(lowest=2),
    names=["one-vs-one", "OneVsOneClassifier"],
    ambiguous_names=["OvO", "all-vs-all", "pairwise classification"],
)
def classes_from_ovo_count(task: ManyClasses) -> Solution:
    k, pairs = task.classes, task.pairs
    return Solution(
        question="What is the **number of classes** $K$?",
        value=k,
        steps=[
            f"One-vs-one trains a classifier for each pair of classes, so $K(K - 1)/2 = {tex(pairs)}$.",
            f"Look for two neighbouring whole numbers whose product is {plain(2 * pairs)}. "
            f"They lie on either side of its square root, {plain(math.sqrt(2 * pairs), 1)}",
            equation("K(K - 1)", 2 * pairs, times(k, k - 1)),
        ],
        mistakes={
            "That would hold for one-vs-all, which trains a classifier for each class.": pairs,
            "That is $K - 1$, the smaller of the two factors in $K(K - 1)$.": k - 1,
        },
        droppable_mistakes={
            "That is $K + 1$. The larger of the two factors in $K(K - 1)$ is $K$ itself.": k + 1,
            "That is about the square root of the count. Double the count first.": round(math.sqrt(pairs)),
            "That halves the count, but the number of pairs grows with the square of $K$.": pairs // 2,
        },
    )


@dataclass(frozen=True, slots=True)
class EqualClasses:
    classes: int
    examples: int
    # The percentage of each class that is set aside for testing.
    held_out: int = 0

    @property
    def given(self) -> Json:
        return {"classes": self.classes, "examples": self.examples, "held_out": self.held_out}

    def present(self, rng: Random) -> str:
        examples = f"has {self.examples:,} examples, the same number from each class."
        if self.held_out:
            data = f"The data set {examples} In each class, {self.held_out}% are set aside for testing."
        else:
            data = f"The training set {examples}"
        return f"{ManyClasses(self.classes).present(rng)} {data}"


def equal_classes(rng: Random, level: Level) -> EqualClasses:
    if level == "easy":
        classes = rng.randint(4, 10)
        return EqualClasses(classes, classes * 100 * rng.randint(1, 12))
    classes = rng.randint(6, 30)
    held_out = rng.choice((10, 20, 25, 30)) if level == "hard" else 0
    return EqualClasses(classes, classes * 20 * rng.randint(4, 45), held_out)


@topic.calculation(
    "ovo-training-size",
    "Training examples of a one-vs-one classifier",
    draws=equal_classes,
    answer=Count(),
    names=["one-vs-one", "OneVsOneClassifier"],
    ambiguous_names=["OvO", "all-vs-all", "pairwise classification"],
)
def ovo_training_size(data: EqualClasses) -> Solution:
    k, kept = data.classes, Fraction(100 - data.held_out, 100)
    n = data.examples * kept
    split = [equation(text("training set"), times(data.examples, kept), n)] if data.held_out else []
    return Solution(
        question="Under the **one-vs-one** (OvO) strategy, "
        f"on how many examples is each binary classifier trained? {KEEP_EXACT}",
        value=2 * n / k,
        steps=[
            "Each classifier sees only the training examples of its own two classes.",
            *split,
            equation(text("examples"), times(2, frac(n, k)), times(2, n / k), 2 * n / k),
        ],
        mistakes={
            "That is the whole training set, which a one-vs-all classifier would see.": n,
            "That is one class. Each classifier sees two.": n / k,
        },
        droppable_mistakes={
            "That shares the examples out among the classifiers, but each is used by several.": round_to(
                n / math.comb(k, 2), 0
            ),
            "That includes the examples that were set aside for testing.": 2 * data.examples // k,
        },
        ceiling=data.examples,
    )


@topic.calculation(
    "confusion-matrix-cell-count",
    "Cells in a confusion matrix",
    draws=many_classes,
    answer=Count(),
    names=MULTICLASS_MATRIX,
)
def confusion_matrix_cell_count(task: ManyClasses) -> Solution:
    k = task.classes
    return Solution(
        question="How many **cells** does the confusion matrix of the whole model have, "
        "not counting headings or totals?",
        value=k**2,
        steps=[
            f"There is a cell for each of the $K = {k}$ actual classes with each of the {k} predicted ones.",
            equation(text("cells"), "K^2", times(k, k), k**2),
        ],
        mistakes={
            "That is two cells for each class, but a class can be mistaken for any other.": 2 * k,
            "That is only the diagonal, which holds the right predictions.": k,
            "That is only the cells for errors. The diagonal counts too.": k * (k - 1),
        },
        droppable_mistakes={
            "That is the matrix of two classes. It grows with the number of classes.": 4,
            "That counts a row and a column of headings or totals too.": (k + 1) ** 2,
            "That counts both the headings and the totals too.": (k + 2) ** 2,
            "That leaves one class out. Every class has a row and a column.": (k - 1) ** 2,
        },
    )
