"""The geometry of a linear support vector machine."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.coordinates import written
from quizzes.calculations.data.weights import (
    Vector,
    dot,
    floats,
    product_table,
    products,
    signed,
    signed_sum,
    signed_vector,
)
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.neighbours_and_margins.registry import SVM, topic
from quizzes.calculations.writing import added, equation, frac, operand, plain, tex, text
from quizzes.kinds.values import Json

# What a support vector machine does, what it judges, and its classes +1 and -1.
TASKS = (
    ("filters spam", "email", "Spam", "Wanted"),
    ("screens tissue samples", "sample", "Malignant", "Benign"),
    ("checks bearings for wear", "bearing", "Worn", "Sound"),
    ("spots forged banknotes", "banknote", "Forged", "Genuine"),
    ("sorts reviews by their tone", "review", "Praise", "Complaint"),
)
_NORM = r"\lVert w \rVert"
_NO_ROOT = f"That divides by ${_NORM}^2$. Take the square root of the sum of the squared weights first."


@dataclass(frozen=True, slots=True)
class Hyperplane:
    weights: Vector
    intercept: Fraction
    point: Vector

    @property
    def squared_norm(self) -> Fraction:
        return dot(self.weights, self.weights)

    @property
    def norm(self) -> float:
        return math.sqrt(self.squared_norm)

    @property
    def given(self) -> Json:
        return {"w": floats(self.weights), "b": float(self.intercept), "x": floats(self.point)}

    def present(self, rng: Random) -> str:
        task, case, *_ = rng.choice(TASKS)
        if rng.random() < 0.5:
            terms = [f"{tex(w) if abs(w) != 1 else tex(w)[:-1]}x_{i}" for i, w in enumerate(self.weights, 1)]
            formula = " + ".join([*terms, tex(self.intercept)]).replace("+ -", "- ")
            model = f"Its score is $f(x)$ $= {formula}$."
        else:
            model = (
                rf"Its score is $f(x) = w \cdot x + b$, with weights $w$ = {written(self.weights)} "
                f"and intercept $b$ = {plain(self.intercept)}."
            )
        return (
            f"A linear support vector machine {task}. {model} "
            f"One {case} has the scaled features {written(self.point)}."
        )

    def norm_working(self) -> list[str]:
        squares = added(*(f"{operand(w)}^2" for w in self.weights))
        return [
            equation(f"{_NORM}^2", squares, self.squared_norm),
            equation(_NORM, rf"\sqrt{{{tex(self.squared_norm)}}}", self.norm),
        ]

    def over_rounded_norm(self, top: Fraction | int) -> list[Fraction]:
        return [top / round_to(self.norm, places) for places in (2, 3)]


def hyperplane(rng: Random, level: Level) -> Hyperplane:
    if level == "easy":
        return Hyperplane(signed_vector(rng, 2, 6), signed(rng, 9), signed_vector(rng, 2, 4))
    if level == "medium":
        return Hyperplane(signed_vector(rng, 2, 2.5, 1), signed(rng, 3, 1), signed_vector(rng, 2, 4))
    return Hyperplane(signed_vector(rng, 3, 2, 1), signed(rng, 3, 1), signed_vector(rng, 3, 2.5, 1))


@topic.calculation(
    "svm-distance-to-boundary",
    "Distance to an SVM's decision boundary",
    draws=hyperplane,
    answer=Real(decimals=2),
    names=[*SVM, "separating hyperplane"],
    ambiguous_names=["SVM", "SVC", "hyperplane"],
)
def svm_distance_to_boundary(plane: Hyperplane) -> Solution:
    terms = [*products(plane.weights, plane.point), plane.intercept]
    score = sum(terms, Fraction())
    distance = score / plane.norm
    return Solution(
        question="What is its **signed distance** from the decision boundary $f(x) = 0$? "
        "Count it as positive on the side where the score is positive.",
        value=distance,
        steps=[
            "The distance is the score divided by the length of the weight vector.",
            product_table(plane.weights, plane.point),
            equation("f(x)", signed_sum(terms), score),
            *plane.norm_working(),
            equation(text("distance"), frac("f(x)", _NORM), frac(score, plane.norm), distance),
        ],
        mistakes={
            f"That is the score. It becomes a distance once divided by ${_NORM}$.": score,
            _NO_ROOT: score / plane.squared_norm,
            "That leaves the intercept out of the score.": (score - plane.intercept) / plane.norm,
        },
        droppable_mistakes={"The size is right, but the sign must be that of the score.": -distance},
        also_right=[
            *plane.over_rounded_norm(score),
            score * round_to(1 / plane.norm, 3),
            # With the weights and the intercept divided by the norm first.
            dot(tuple(round_to(w / plane.norm, 3) for w in plane.weights), plane.point)
            + round_to(plane.intercept / plane.norm, 3),
        ],
    )


@topic.calculation(
    "svm-margin-width",
    "Width of an SVM's margin",
    draws=hyperplane,
    answer=Real(decimals=2, lowest=0),
    names=[
        *SVM,
        "support vector",
        "hard margin SVM",
        "large margin classification",
        "maximum margin classifier",
    ],
    ambiguous_names=["SVM", "SVC", "margin", "hard margin", "maximum margin"],
)
def svm_margin_width(plane: Hyperplane) -> Solution:
    return Solution(
        question="What is the **full width of the margin**, from the edge where $f(x) = -1$ "
        "to the edge where $f(x) = +1$?",
        value=2 / plane.norm,
        steps=[
            f"Each edge lies $1 / {_NORM}$ from the boundary, so only the weights matter.",
            *plane.norm_working(),
            equation(text("width"), frac(2, _NORM), frac(2, plane.norm), 2 / plane.norm),
        ],
        mistakes={
            "That is half the width: from the boundary to one edge.": 1 / plane.norm,
            f"That is ${_NORM}$, the length of the weight vector. The width is 2 divided by it.": plane.norm,
        },
        droppable_mistakes={
            _NO_ROOT: 2 / plane.squared_norm,
            f"That counts the intercept in ${_NORM}$. Only the weights belong there.": 2
            / math.sqrt(plane.squared_norm + plane.intercept**2),
        },
        also_right=[
            *plane.over_rounded_norm(2),
            *(2 * round_to(1 / plane.norm, places) for places in (2, 3)),
        ],
    )
