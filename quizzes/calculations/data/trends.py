"""A few observations of one feature and a numeric target."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.solution import Degenerate, Level, Number
from quizzes.calculations.writing import table
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Trend:
    """Both quantities are plausible as small whole numbers."""

    task: str
    labels: tuple[str, str]
    rises: bool = True

    def table(self, x: Sequence[Number], y: Sequence[Number]) -> str:
        return table([f"{self.labels[0]}, $x$", f"{self.labels[1]}, $y$"], zip(x, y, strict=True))


# In these, none of the feature means about none of the target.
PROPORTIONAL = (
    Trend("a seedling's height from its age", ("Age (weeks)", "Height (cm)")),
    Trend("a taxi fare from the length of the ride", ("Distance (km)", "Fare (euros)")),
    Trend("the postage for a parcel from its weight", ("Weight (kg)", "Postage (euros)")),
    Trend("a solar roof's daily output from the sunshine", ("Sunshine (hours)", "Output (kWh)")),
    Trend("how far a spring stretches under a load", ("Load (kg)", "Stretch (cm)")),
)
TRENDS = (
    *PROPORTIONAL,
    Trend("a used car's price from its age", ("Age (years)", "Price (1,000 euros)"), rises=False),
    Trend("a laptop's battery life from its age", ("Age (years)", "Battery life (hours)"), rises=False),
    Trend("a trainee's daily errors from their experience", ("Weeks in the job", "Errors"), rises=False),
)
_HIGHEST = 15


def on_a_line(rng: Random, trend: Trend, x: Sequence[int]) -> list[int]:
    """Whole heights that fit a figure. `x` is rising."""
    slope = rng.randint(1, min(3, (_HIGHEST - 3) // (x[-1] - x[0])))
    lowest = rng.randint(2, min(6, _HIGHEST - 1 - slope * (x[-1] - x[0])))
    return [lowest + slope * (each - x[0] if trend.rises else x[-1] - each) for each in x]


def scattered(rng: Random, centres: Sequence[int], spread: int, *, whole_mean: bool) -> list[int]:
    """Positive values, each within `spread` of its centre."""
    while True:
        values = [rng.randint(max(1, centre - spread), centre + spread) for centre in centres]
        if not whole_mean or sum(values) % len(values) == 0:
            return values


@dataclass(frozen=True, slots=True)
class ThroughOrigin:
    """Points for a model without an intercept."""

    x: tuple[int, ...]
    y: tuple[Fraction, ...]
    trend: Trend

    @property
    def xy(self) -> Fraction:
        return sum((x * y for x, y in zip(self.x, self.y, strict=True)), Fraction())

    @property
    def xx(self) -> int:
        return sum(x * x for x in self.x)

    @property
    def sums(self) -> str:
        """The working for both sums."""
        rows = [(x, y, x * y, x * x) for x, y in zip(self.x, self.y, strict=True)]
        return table(["$x$", "$y$", "$xy$", "$x^2$"], [*rows, ("Sum", "", self.xy, self.xx)])

    @property
    def given(self) -> Json:
        return {"x": list(self.x), "y": list(map(float, self.y))}

    def present(self, rng: Random) -> str:
        source = rng.choice(("It is trained on these instances.", "This is its whole training set."))
        return (
            rf"The model $\hat y = wx$, which has no intercept, predicts {self.trend.task}. {source}"
            f"\n\n{self.trend.table(self.x, self.y)}"
        )


def through_origin(rng: Random, level: Level) -> ThroughOrigin:
    """Two points, four points, or five whose targets have a decimal place."""
    x = rng.sample(range(1, 7), {"easy": 2, "medium": 4, "hard": 5}[level])
    scale, slope = 10 if level == "hard" else 1, rng.uniform(1.3, 3.6)
    y = scattered(rng, [round(slope * each * scale) for each in x], 2 * scale, whole_mean=False)
    if len(set(y)) == 1:
        raise Degenerate("The target does not vary.")
    return ThroughOrigin(tuple(x), tuple(Fraction(each, scale) for each in y), rng.choice(PROPORTIONAL))
