"""Soft clustering with a Gaussian mixture."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.calculations.answers import Proportion, round_to
from quizzes.calculations.data.weights import Vector, floats, products
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.clustering.registry import topic
from quizzes.calculations.writing import added, equation, frac, table, text, times
from quizzes.kinds.values import Json

_SETTINGS = (
    ("the lengths of petals", "one petal's length"),
    ("how long a geyser's eruptions last", "one eruption's duration"),
    ("the ages of fish in a catch", "one fish's age"),
    ("the lengths of calls to a help desk", "one call's length"),
    ("the diameters of cells in a sample", "one cell's diameter"),
)
# Components, and the parts into which the weights divide 1.
_SHAPES: dict[Level, tuple[int, int]] = {"easy": (2, 10), "medium": (2, 20), "hard": (3, 20)}


@dataclass(frozen=True, slots=True)
class Mixture:
    weights: Vector
    densities: Vector
    # Whether the last weight is left for the student to find.
    hides_weight: bool = False

    @property
    def given(self) -> Json:
        return {"weights": floats(self.weights), "densities": floats(self.densities)}

    def present(self, rng: Random) -> str:
        modelled, case = rng.choice(_SETTINGS)
        weights: list[Fraction | str] = [*self.weights[:-1], "?" if self.hides_weight else self.weights[-1]]
        rows = ((n, *row) for n, row in enumerate(zip(weights, self.densities, strict=True), 1))
        missing = " One weight is left out." if self.hides_weight else ""
        return (
            f"A mixture of {len(weights)} Gaussians models {modelled}. The table gives each component's "
            f"mixing weight, and its density at {case}.{missing}\n\n"
            + table(["Component", "Weight", "Density"], rows)
        )


def mixture(rng: Random, level: Level) -> Mixture:
    components, parts = _SHAPES[level]
    cuts = [0, *sorted(rng.sample(range(1, parts), components - 1)), parts]
    weights = tuple(Fraction(end - start, parts) for start, end in pairwise(cuts))
    densities = rng.sample(range(10, 81, 5 if level == "easy" else 1), components)
    return Mixture(weights, tuple(Fraction(each, 100) for each in densities), hides_weight=level == "medium")


@topic.calculation(
    "mixture-responsibility",
    "Responsibility in a Gaussian mixture",
    draws=mixture,
    answer=Proportion(decimals=2),
    names=["Gaussian mixture", "mixture of Gaussians", "probabilistic clustering"],
    ambiguous_names=["GMM", "mixture model"],
)
def mixture_responsibility(mix: Mixture) -> Solution:
    joint = products(mix.weights, mix.densities)
    total = sum(joint)
    rounded = [[round_to(each, places) for each in joint] for places in (2, 3)]
    return Solution(
        question="What is the probability that this observation came from **component 1** "
        "(that component's responsibility)?",
        value=joint[0] / total,
        steps=[
            "The weights add up to 1. Multiply each component's weight by its density.",
            "\n".join(
                f"- Component {number}: {equation(times(weight, density), weight * density)}"
                for number, (weight, density) in enumerate(zip(mix.weights, mix.densities, strict=True), 1)
            ),
            "The responsibility is the first product's share of their total.",
            equation(text("total"), added(*joint), total),
            equation("r_1", frac(joint[0], total), joint[0] / total),
        ],
        mistakes={
            "That compares the densities alone. Multiply each by its weight first.": mix.densities[0]
            / sum(mix.densities),
            "That is weight times density. It still has to be divided by the total of such products.": joint[
                0
            ],
            "That is the mixing weight: the probability before the observation is seen.": mix.weights[0],
        },
        droppable_mistakes={"That is the responsibility of component 2.": joint[1] / total},
        also_right=[each[0] / sum(each) for each in rounded],
    )
