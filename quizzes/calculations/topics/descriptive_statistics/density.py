"""A kernel density estimate at one point."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.measurements import Sample, sample_of
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.descriptive_statistics.registry import topic
from quizzes.calculations.writing import equation, frac, plain, text, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Window:
    sample: Sample
    point: int
    half_width: Fraction

    @property
    def given(self) -> Json:
        return {**self.sample.given, "point": self.point, "half_width": float(self.half_width)}

    def present(self, rng: Random) -> str:
        return self.sample.present(rng)


def window(rng: Random, level: Level) -> Window:
    """Each half-width gives a kernel whose height needs no rounding."""
    sample = sample_of(rng, {"easy": 5, "medium": 10, "hard": 12}[level], width=24)
    half_width = Fraction(rng.choice(("2", "4", "5") if level == "easy" else ("2", "2.5", "4", "5")))
    return Window(sample, rng.randint(min(sample.values), max(sample.values)), half_width)


@topic.calculation(
    "kernel-density-at-point",
    "Kernel density estimate",
    draws=window,
    answer=Real(decimals=3, lowest=0.001),
    names=["kernel density", "kernel density estimation", "kernel density estimate", "Parzen window"],
    ambiguous_names=["KDE"],
)
def kernel_density_at_point(around: Window) -> Solution:
    n, point, h = around.sample.size, around.point, around.half_width
    near = sorted(value for value in around.sample.values if abs(value - point) <= h)
    if len(near) < 2 or point - h in near or point + h in near:
        raise Degenerate("The window is nearly empty, or a value lies on its edge.")
    count = len(near)
    density = count / (2 * h * n)
    return Solution(
        question=f"A **kernel density estimate** uses a box (uniform) kernel that reaches {plain(h)} "
        f"to either side of each value. What is the estimated density at {point}?",
        value=density,
        steps=[
            f"Each box is {plain(2 * h)} wide and has an area of 1, so its height is "
            f"$1/{plain(2 * h)}$. The estimate is the average height of all {n} boxes at {point}.",
            f"The boxes that cover {point} are those of the {count} values between {plain(point - h)} "
            f"and {plain(point + h)}: {', '.join(map(str, near))}.",
            equation(text("density"), frac(count, times(n, 2 * h)), density),
        ],
        mistakes={
            "That is the share of values in the window. Divide it by the window's width.": Fraction(count, n),
            "That divides by the half-width. The box reaches to both sides.": 2 * density,
            "That adds up the boxes' heights. Divide by the number of values too.": n * density,
        },
        also_right=[
            round_to(Fraction(count, n), 2) / (2 * h),
            *(count * round_to(density / count, places) for places in (3, 4)),
        ],
    )
