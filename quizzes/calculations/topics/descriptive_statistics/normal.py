"""z-scores and the empirical rule."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Proportion, Real
from quizzes.calculations.data.measurements import MEASURES, Measure
from quizzes.calculations.solution import Level, Number, Solution
from quizzes.calculations.topics.descriptive_statistics.registry import topic
from quizzes.calculations.writing import added, equation, frac, plain, tex, text, times
from quizzes.kinds.values import Json

_Z_SCORE = ("z-score", "standard score")
_EMPIRICAL_RULE = ("68-95-99.7 rule", "three-sigma rule", "normal distribution", "Gaussian distribution")
_RULE = "Use the 68–95–99.7 rule, taking its percentages as exact."
# The share within no, one, two and three standard deviations of the mean.
_WITHIN = (Fraction(0), Fraction("0.68"), Fraction("0.95"), Fraction("0.997"))
_INTRODUCTIONS = (
    "{m.owner} finds that the {m.name} of {m.cases}, in {m.unit}, is normally distributed, "
    "with a mean of {mean} and a {spread}.",
    "{m.owner} records the {m.name} of many {m.cases}, in {m.unit}. "
    "The values follow a normal distribution with a {spread} and a mean of {mean}.",
)


@dataclass(frozen=True, slots=True)
class Normal:
    mean: int
    sd: int
    measure: Measure
    shows_variance: bool = False

    def at(self, z: Fraction | int) -> Fraction | int:
        return self.mean + z * self.sd

    @property
    def given(self) -> Json:
        return {"mean": self.mean, "sd": self.sd}

    def present(self, rng: Random) -> str:
        spread = f"variance of {self.sd**2}" if self.shows_variance else f"standard deviation of {self.sd}"
        return rng.choice(_INTRODUCTIONS).format(m=self.measure, mean=self.mean, spread=spread)

    def sd_steps(self) -> list[str]:
        root = equation(r"\sigma", rf"\sqrt{{{self.sd**2}}}", self.sd)
        return [f"The standard deviation is the root of the variance: {root}."] if self.shows_variance else []

    def distance_step(self, z: int) -> str:
        value = self.at(z)
        return f"{value} is the mean." if z == 0 else f"{value} has {_z_working(self, value)}."


def _z_working(normal: Normal, value: Fraction | int) -> str:
    z = Fraction(value - normal.mean, normal.sd)
    return equation("z", frac(f"{tex(value)} - {normal.mean}", normal.sd), z)


def _normal(rng: Random, level: Level) -> Normal:
    """Three deviations either way stay within the usual values. Hard gives the variance."""
    measure = rng.choice(MEASURES)
    sd = rng.randint(3, (measure.high - measure.low) // 6)
    mean = rng.randint(measure.low + 3 * sd, measure.high - 3 * sd)
    return Normal(mean, sd, measure, shows_variance=level == "hard")


@dataclass(frozen=True, slots=True)
class Observation:
    normal: Normal
    value: Fraction

    @property
    def z(self) -> Fraction:
        return (self.value - self.normal.mean) / self.normal.sd

    @property
    def given(self) -> Json:
        return {**self.normal.given, "value": float(self.value), "z": float(self.z)}

    def present(self, rng: Random) -> str:
        return self.normal.present(rng)


def _with_round_z(rng: Random, level: Level) -> Observation:
    parts = {"easy": 2, "medium": 10, "hard": 20}[level]
    normal = _normal(rng, level)
    z = rng.choice((-1, 1)) * Fraction(rng.randint(1, 3 * parts), parts)
    return Observation(normal, Fraction(normal.at(z)))


def _with_whole_value(rng: Random, level: Level) -> Observation:
    """On easy it is the z-score that is round."""
    if level == "easy":
        return _with_round_z(rng, level)
    normal = _normal(rng, level)
    return Observation(normal, Fraction(normal.mean + rng.choice((-1, 1)) * rng.randint(1, 3 * normal.sd)))


@topic.calculation(
    "z-score",
    "z-score",
    draws=_with_whole_value,
    answer=Real(decimals=2, lowest=-30, highest=30),
    names=[*_Z_SCORE, "z-score normalization", "z-score normalisation"],
    ambiguous_names=["standardization", "standardisation"],
)
def z_score(seen: Observation) -> Solution:
    normal, value, z = seen.normal, seen.value, seen.z
    m = normal.measure
    return Solution(
        question=f"For one of the {m.cases}, the {m.name} is {plain(value)} {m.unit}. "
        "What is the **z-score** of that value?",
        value=z,
        steps=[
            *normal.sd_steps(),
            r"A z-score counts standard deviations from the mean: $z = (x - \mu)/\sigma$.",
            _z_working(normal, value),
        ],
        mistakes={
            "That has the wrong sign. Subtract the mean from the value, not the value from the mean.": -z,
            "That divides by the variance, not by the standard deviation.": z / normal.sd,
            "That is the distance from the mean. Divide it by the standard deviation.": z * normal.sd,
            "That divides only the mean by the standard deviation. Subtract first, then divide.": value
            - Fraction(normal.mean, normal.sd),
        },
    )


@topic.calculation(
    "value-from-z-score",
    "Value from a z-score",
    draws=_with_round_z,
    answer=Real(decimals=2, lowest=0),
    names=_Z_SCORE,
)
def value_from_z_score(seen: Observation) -> Solution:
    normal, z = seen.normal, seen.z
    m = normal.measure
    return Solution(
        question=f"What {m.name}, in {m.unit}, has a **z-score** of {plain(z)}?",
        value=seen.value,
        steps=[
            *normal.sd_steps(),
            "Start at the mean and move by $z$ standard deviations.",
            equation("x", r"\mu + z\sigma", f"{normal.mean} + {times(z, normal.sd)}", seen.value),
        ],
        mistakes={
            "That is on the wrong side: a positive z-score lies above the mean, a negative one below.": (
                normal.at(-z)
            ),
            "That is the distance from the mean. It still has to be added to the mean.": z * normal.sd,
            "That multiplies by the variance, not by the standard deviation.": normal.at(z * normal.sd),
            "That adds the z-score itself. Multiply it by the standard deviation first.": normal.mean + z,
        },
    )


@dataclass(frozen=True, slots=True)
class Band:
    """From so many standard deviations below the mean to so many above."""

    normal: Normal
    below: int
    above: int

    @property
    def given(self) -> Json:
        return {**self.normal.given, "low": self.normal.at(-self.below), "high": self.normal.at(self.above)}

    def present(self, rng: Random) -> str:
        return self.normal.present(rng)


def _band(rng: Random, level: Level) -> Band:
    """Easy is centred on the mean or ends there."""
    reach = rng.randint(1, 3)
    simple = rng.choice(((reach, reach), (0, reach), (reach, 0)))
    return Band(_normal(rng, level), *(simple if level == "easy" else rng.sample((1, 2, 3), 2)))


def _within(deviations: int) -> str:
    unit = "standard deviation" if deviations == 1 else "standard deviations"
    return f"{plain(100 * _WITHIN[deviations])}% of the values lie within {deviations} {unit} of the mean"


@topic.calculation(
    "empirical-rule-share",
    "Share by the empirical rule",
    draws=_band,
    answer=Proportion(decimals=4),
    names=_EMPIRICAL_RULE,
    ambiguous_names=["empirical rule", "bell curve"],
)
def empirical_rule_share(band: Band) -> Solution:
    normal, m = band.normal, band.normal.measure
    lower, upper = _WITHIN[band.below], _WITHIN[band.above]
    share = (lower + upper) / 2
    reaches = [reach for reach in (band.below, band.above) if reach]
    others: dict[str, Number] = {
        "That takes in everything below the upper limit. Leave out what lies below the lower one.": (
            (1 + upper) / 2
        )
    }
    if lower and upper:
        others["That is only the part above the mean. Add the part below it."] = upper / 2
        others["That takes both limits to be as far from the mean as the lower one."] = lower
        others["That takes both limits to be as far from the mean as the upper one."] = upper
        others["That is only the part below the mean. Add the part above it."] = lower / 2
    return Solution(
        question=f"For what **share** of the {m.cases} is the {m.name} between {normal.at(-band.below)} "
        f"and {normal.at(band.above)} {m.unit}? {_RULE}",
        value=share,
        steps=[
            *normal.sd_steps(),
            f"- {normal.distance_step(-band.below)}\n- {normal.distance_step(band.above)}",
            f"By the rule, {', and '.join(map(_within, dict.fromkeys(reaches)))}. "
            "Half of such a share lies on each side of the mean.",
            equation(text("share"), added(*(frac(_WITHIN[reach], 2) for reach in reaches)), share),
        ],
        mistakes={
            "The rule's shares cover both sides of the mean. Halve each to get one side.": lower + upper,
            "That is the share outside the two limits.": 1 - share,
        },
        droppable_mistakes=others,
    )


@dataclass(frozen=True, slots=True)
class Tail:
    normal: Normal
    # Where the tail starts. It is negative for the lower tail.
    z: int
    cases: int

    @property
    def given(self) -> Json:
        return {**self.normal.given, "limit": self.normal.at(self.z), "cases": self.cases}

    def present(self, rng: Random) -> str:
        return self.normal.present(rng)


def _tail(rng: Random, level: Level) -> Tail:
    z = rng.choice({"easy": (1, 2), "medium": (-2, -1, 1, 2), "hard": (-3, -2, 2, 3)}[level])
    # These make the expected count whole.
    step = {1: 50, 2: 200, 3: 2000}[abs(z)]
    return Tail(_normal(rng, level), z, step * rng.randint(2, 10 if level == "easy" else 30))


@topic.calculation(
    "empirical-rule-tail-count",
    "Count in a tail by the empirical rule",
    draws=_tail,
    answer=Count(),
    names=_EMPIRICAL_RULE,
    ambiguous_names=["empirical rule", "bell curve"],
)
def empirical_rule_tail_count(tail: Tail) -> Solution:
    normal, m, n = tail.normal, tail.normal.measure, tail.cases
    inside = _WITHIN[abs(tail.z)]
    share = (1 - inside) / 2
    side, other_side = ("above", "below") if tail.z > 0 else ("below", "above")
    return Solution(
        question=f"For how many of {n:,} {m.cases} is the {m.name} expected to be "
        f"**{side} {normal.at(tail.z)}** {m.unit}? {_RULE}",
        value=n * share,
        steps=[
            *normal.sd_steps(),
            normal.distance_step(tail.z),
            f"By the rule, {_within(abs(tail.z))}. The rest are split evenly between the two tails.",
            equation(text("count"), times(n, frac(f"1 - {tex(inside)}", 2)), times(n, share), n * share),
        ],
        mistakes={
            f"That counts both tails. Only half of them lie {side} the limit.": 2 * n * share,
            "That counts the values between the two tails.": n * inside,
            f"That counts the values {other_side} the limit.": n * (1 - share),
        },
        ceiling=n,
    )
