"""Short lists of measured values."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import median

from quizzes.calculations.solution import Level
from quizzes.calculations.writing import equation, frac, table, text
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Measure:
    owner: str
    name: str
    unit: str
    cases: str
    # The usual values.
    low: int
    high: int


MEASURES = (
    Measure("A courier firm", "delivery time", "minutes", "parcels", 15, 70),
    Measure("A health centre", "resting pulse", "beats per minute", "patients", 52, 98),
    Measure("A fruit packer", "mass", "grams", "apples", 130, 190),
    Measure("A tree nursery", "height", "centimetres", "saplings", 35, 95),
    Measure("A road authority", "speed", "kilometres per hour", "cars", 30, 80),
    Measure("A college", "exam result", "points", "students", 40, 90),
    Measure("A dairy cooperative", "daily milk yield", "litres", "cows", 14, 46),
    Measure("A testing lab", "battery life", "hours", "headsets", 18, 50),
    Measure("An insurer", "age", "years", "drivers", 22, 72),
)
_INTRODUCTIONS = (
    "{m.owner} records the {m.name}, in {m.unit}, of each of {count} {m.cases}:",
    "{m.owner} picks {count} {m.cases} and notes the {m.name} of each, in {m.unit}:",
    "{m.owner} has data on {count} {m.cases}. The column for {m.name} ({m.unit}) reads:",
)


@dataclass(frozen=True, slots=True)
class Sample:
    values: tuple[int, ...]
    measure: Measure
    # Cases whose value was not recorded.
    missing: int = 0

    @property
    def size(self) -> int:
        return len(self.values)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.values), self.size)

    @property
    def median(self) -> Fraction:
        return median(map(Fraction, self.values))

    @property
    def squares(self) -> Fraction:
        """The sum of the squared deviations from the mean."""
        return sum(value**2 for value in self.values) - self.size * self.mean**2

    @property
    def given(self) -> Json:
        return {"values": list(self.values), **({"missing": self.missing} if self.missing else {})}

    def present(self, rng: Random) -> str:
        entries = [str(value) for value in self.values]
        for _ in range(self.missing):
            entries.insert(rng.randrange(1, len(entries)), "*missing*")
        introduction = rng.choice(_INTRODUCTIONS).format(m=self.measure, count=len(entries))
        return f"{introduction}\n\n{', '.join(entries)}"

    def mean_step(self) -> str:
        working = equation(text("mean"), frac(sum(self.values), self.size), self.mean)
        return f"The {self.size} values add up to {sum(self.values):,}, so {working}."

    def squares_steps(self) -> list[str]:
        mean = self.mean
        rows = [(value, value - mean, (value - mean) ** 2) for value in self.values]
        return [
            f"{self.mean_step()} Subtract it from each value, and square.",
            table(["Value", "Deviation", "Squared"], [*rows, ("Sum", 0, self.squares)]),
        ]


def sample_of(rng: Random, size: int, width: int | None = None) -> Sample:
    """Values that differ from one another, by `width` at most."""
    measure = rng.choice(MEASURES)
    width = width or measure.high - measure.low
    start = rng.randint(measure.low, measure.high - width)
    return Sample(tuple(rng.sample(range(start, start + width + 1), size)), measure)


def short_sample(rng: Random, level: Level) -> Sample:
    """For sums of squares. The mean is whole, or on hard exact to one decimal, so nobody rounds it."""
    size, width = (4, 10) if level == "easy" else (5, 20)
    while True:
        sample = sample_of(rng, size, width)
        if (sample.mean.denominator == 1) != (level == "hard"):
            return sample


def sortable_sample(rng: Random, level: Level) -> Sample:
    """Of even size, so that it falls into two halves."""
    return sample_of(rng, rng.choice({"easy": (6,), "medium": (8, 10), "hard": (12,)}[level]))
