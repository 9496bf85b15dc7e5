"""Classification with more than two classes."""

from dataclasses import dataclass
from random import Random

from quizzes.calculations.answers import Count
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topic import Topic
from quizzes.calculations.writing import equation, frac, text, times
from quizzes.kinds.values import Json

topic = Topic(
    "Multiclass metrics and strategies", cues=["one-vs-one", "one-vs-all", "one-vs-rest", "pair of classes"]
)

MULTICLASS = ("multiclass classification", "multiclass classifier")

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


@dataclass(frozen=True, slots=True)
class ManyClasses:
    classes: int
    # Whether the stem also gives numbers that play no part.
    distracts: bool = False

    @property
    def given(self) -> Json:
        return {"classes": self.classes}

    def present(self, rng: Random) -> str:
        task = rng.choice([task for task, most in _TASKS if self.classes <= most]).format(self.classes)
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
    k = task.classes
    pairs = k * (k - 1) // 2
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
            "That is the one-vs-one count: a classifier for each pair, not for each class.": k * (k - 1) // 2,
            "That leaves one class out. Every class needs a classifier of its own.": k - 1,
            "That is one classifier for everything, but a binary classifier separates just two classes.": 1,
        },
        droppable_mistakes={
            "That is two for each class. One classifier covers both the class and the rest.": 2 * k,
        },
    )
