"""Naive Bayes: the posterior from yes-or-no features, and the likelihood of a measured one."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Proportion, Real
from quizzes.calculations.early_rounding import Rounder, rounded_early
from quizzes.calculations.solution import Level, Number, Solution
from quizzes.calculations.topics.logistic_and_bayes.registry import topic
from quizzes.calculations.writing import added, equation, frac, plain, table, tex, text, times
from quizzes.kinds.values import Json

_FEATURES: dict[Level, int] = {"easy": 1, "medium": 2, "hard": 3}
_NAIVE_BAYES = ("naive Bayes", "naïve Bayes")


@dataclass(frozen=True, slots=True)
class Setting:
    case: str
    classes: tuple[str, str]
    # Each is commoner in the first class.
    features: tuple[str, ...]


SETTINGS = (
    Setting("email", ("spam", "genuine"), ("a link", "a price", "an unknown sender")),
    Setting("review", ("fake", "honest"), ("five stars", "an anonymous author", "a superlative")),
    Setting("plant", ("diseased", "healthy"), ("leaf spots", "curled leaves", "yellow tips")),
    Setting("claim", ("fraudulent", "valid"), ("a round sum", "a late report", "a handwritten receipt")),
    Setting("support ticket", ("urgent", "routine"), ("an error code", "a deadline", "a screenshot")),
)


@dataclass(frozen=True, slots=True)
class Evidence:
    setting: Setting
    prior: Fraction
    features: tuple[str, ...]
    # For each class, the probability that a case has each feature.
    rates: tuple[tuple[Fraction, ...], tuple[Fraction, ...]]
    present_features: tuple[bool, ...]

    @property
    def likelihoods(self) -> list[list[Fraction]]:
        return [
            [rate if has else 1 - rate for rate, has in zip(rates, self.present_features, strict=True)]
            for rates in self.rates
        ]

    @property
    def given(self) -> Json:
        return {
            "prior": float(self.prior),
            "rates": [[float(rate) for rate in rates] for rates in self.rates],
            "present": list(self.present_features),
        }

    def present(self, rng: Random) -> str:
        s = self.setting
        first, second = s.classes
        columns = rng.sample((0, 1), 2)
        rates = table(
            ["Has", *(s.classes[column].capitalize() for column in columns)],
            zip(self.features, *(self.rates[column] for column in columns), strict=True),
        )
        seen = list(zip(self.features, self.present_features, strict=True))
        has = " and ".join(feature for feature, present in seen if present)
        lacks = "".join(f", but does not have {feature}" for feature, present in seen if not present)
        return (
            f"A naive Bayes classifier labels each {s.case} as {first} or {second}. "
            f"The prior probability of “{first}” is {plain(self.prior)}. "
            f"The table gives the probability of {'each' if seen[1:] else 'one'} feature within each class."
            f"\n\n{rates}\n\nA new {s.case} has {has}{lacks}."
        )


def evidence(rng: Random, level: Level) -> Evidence:
    """One feature, two, or three of which one is absent."""
    setting, count = rng.choice(SETTINGS), _FEATURES[level]
    pairs = [sorted(Fraction(tenths, 10) for tenths in rng.sample(range(1, 10), 2)) for _ in range(count)]
    absent = rng.randrange(count) if level == "hard" else None
    return Evidence(
        setting,
        Fraction(rng.randint(2, 9), 20),
        tuple(rng.sample(setting.features, count)),
        (tuple(high for _, high in pairs), tuple(low for low, _ in pairs)),
        tuple(place != absent for place in range(count)),
    )


@topic.calculation(
    "naive-bayes-posterior",
    "Naive Bayes posterior",
    draws=evidence,
    answer=Proportion(decimals=2),
    names=[*_NAIVE_BAYES, "Bernoulli naive Bayes", "BernoulliNB"],
    ambiguous_names=["Bayes' theorem", "Bayes's theorem", "Bayes' rule", "posterior probability"],
)
def naive_bayes_posterior(e: Evidence) -> Solution:
    s, priors, likelihoods = e.setting, (e.prior, 1 - e.prior), e.likelihoods
    products = [math.prod(each, start=Fraction(1)) for each in likelihoods]
    first, second = (prior * product for prior, product in zip(priors, products, strict=True))
    posterior = first / (first + second)

    def weighed(for_first: Number, for_second: Number) -> Number:
        return priors[0] * for_first / (priors[0] * for_first + priors[1] * for_second)

    def working(product: Rounder, score: Rounder) -> float:
        scores = [score(float(prior) * product(each)) for prior, each in zip(priors, products, strict=True)]
        return scores[0] / sum(scores)

    absence = "" if all(e.present_features) else " An absent feature counts as 1 minus its probability."
    return Solution(
        question=f"What is the **posterior probability** that this {s.case} is {s.classes[0]}? "
        f"Use no smoothing{', and count the absence as evidence too' if absence else ''}.",
        value=posterior,
        steps=[
            f"For each class, multiply its prior by the probability of each observation.{absence}",
            "\n".join(
                f"- {name.capitalize()}: {equation(times(prior, *each))} $= {tex(score, 5)}$"
                for name, prior, each, score in zip(
                    s.classes, priors, likelihoods, (first, second), strict=True
                )
            ),
            "Then divide by the sum of the two, so that the posteriors add up to 1.",
            equation(text("posterior"), frac(tex(first, 5), added(tex(first, 5), tex(second, 5))), posterior),
        ],
        mistakes={
            "That is the prior times the likelihood. Divide it by the sum over both classes.": first,
            "That ignores the priors, as if both classes were equally common.": products[0] / sum(products),
            "That is the posterior of the other class.": 1 - posterior,
        },
        droppable_mistakes={
            "That adds the features' probabilities instead of multiplying them.": weighed(
                sum(likelihoods[0]), sum(likelihoods[1])
            ),
            "That treats the absent feature as present.": weighed(*map(math.prod, e.rates)),
            "That is the likelihood: the probability of the evidence, given the class.": products[0],
        },
        also_right=rounded_early(working, stages=2),
    )


@dataclass(frozen=True, slots=True)
class Measurement:
    task: str
    feature: str
    unit: str
    classes: tuple[str, str]
    means_in_tenths: tuple[range, range]


MEASUREMENTS = (
    Measurement("sorts fruit", "diameter", "cm", ("Lemon", "Orange"), (range(52, 63), range(70, 83))),
    Measurement("identifies leaves", "length", "cm", ("Birch", "Beech"), (range(42, 56), range(62, 80))),
    Measurement("checks pumps", "vibration", "mm/s", ("Sound", "Worn"), (range(35, 46), range(55, 71))),
    Measurement("sorts fish", "weight", "kg", ("Cod", "Salmon"), (range(36, 45), range(48, 61))),
    Measurement("identifies nuts", "weight", "g", ("Pecan", "Walnut"), (range(65, 86), range(95, 121))),
)


@dataclass(frozen=True, slots=True)
class Bell:
    """The normal distribution of one feature in each class, and a value to be scored."""

    measurement: Measurement
    means: tuple[Fraction, ...]
    deviations: tuple[Fraction, ...]
    asked: int
    value: Fraction
    level: Level

    @property
    def given(self) -> Json:
        mean, deviation = self.means[self.asked], self.deviations[self.asked]
        return {"mean": float(mean), "deviation": float(deviation), "value": float(self.value)}

    def present(self, rng: Random) -> str:
        m = self.measurement
        spread, power = ("Variance", 2) if self.level == "hard" else ("Standard deviation", 1)
        shown = [self.asked] if self.level == "easy" else rng.sample((0, 1), 2)
        rows = [(m.classes[each], self.means[each], self.deviations[each] ** power) for each in shown]
        return (
            f"A Gaussian naive Bayes classifier {m.task}. One of its features is {m.feature} in {m.unit}, "
            f"for which it has learned these values.\n\n{table(['Class', 'Mean', spread], rows)}"
        )


def bell(rng: Random, level: Level) -> Bell:
    """Easy shows one class and has a round z-score, medium shows two, and hard gives their variances."""
    measurement, asked = rng.choice(MEASUREMENTS), rng.randint(0, 1)
    means = tuple(Fraction(rng.choice(each), 10) for each in measurement.means_in_tenths)
    spreads = [rng.choice((3, 4, 5, 6, 7, 8, 9)) for _ in means]
    if level == "easy":
        distance = Fraction(spreads[asked] * rng.randint(1, 4), 20)
    else:
        distance = Fraction(rng.randint(2, 2 * spreads[asked]), 10)
    deviations = tuple(Fraction(spread, 10) for spread in spreads)
    return Bell(measurement, means, deviations, asked, means[asked] + rng.choice((-1, 1)) * distance, level)


@topic.calculation(
    "gaussian-likelihood",
    "Gaussian naive Bayes likelihood",
    draws=bell,
    answer=Real(decimals=2, lowest=0.01),
    names=[*(f"Gaussian {name}" for name in _NAIVE_BAYES), "GaussianNB"],
    ambiguous_names=["Gaussian likelihood"],
)
def gaussian_likelihood(b: Bell) -> Solution:
    m, mean, deviation = b.measurement, b.means[b.asked], b.deviations[b.asked]
    z = (b.value - mean) / deviation
    root = math.sqrt(2 * math.pi)
    height, width = math.exp(-(z**2) / 2), deviation * root
    formula = equation("f(x)", frac(1, r"\sigma\sqrt{2\pi}") + r"\, e^{-(x - \mu)^2 / (2\sigma^2)}")
    spread = [rf"\sqrt{{{tex(deviation**2)}}}"] if b.level == "hard" else []
    mu, sigma = equation(r"\mu", mean), equation(r"\sigma", *spread, deviation)

    def rounded_height(power: Rounder) -> float:
        return power(math.exp(-power(power(z) ** 2 / 2)))

    return Solution(
        question=f"What is the **likelihood** of a {m.feature} of {plain(b.value)} {m.unit} in the class "
        f"“{m.classes[b.asked]}”? Use the normal density, {formula}.",
        value=height / width,
        steps=[
            f"The class has {mu} and {sigma}.",
            equation(
                frac(r"(x - \mu)^2", r"2\sigma^2"),
                frac(f"({tex(b.value)} - {tex(mean)})^2", times(2, deviation**2)),
                z**2 / 2,
            ),
            equation(
                "f(x)",
                frac(f"e^{{{tex(-(z**2) / 2)}}}", times(deviation, r"\sqrt{2\pi}")),
                frac(height, width),
                height / width,
            ),
        ],
        mistakes={
            "That is only the power of $e$. It still needs the factor in front.": height,
            "That leaves the 2 out of the exponent.": height**2 / width,
            r"That leaves $\sigma$ out of the factor in front.": height / root,
        },
        droppable_mistakes={
            "That uses the variance where the standard deviation belongs.": (
                math.exp(-((z / deviation) ** 2) / 2) / (deviation * width)
            ),
            "That drops the minus sign from the exponent.": 1 / (height * width),
        },
        also_right=[
            *rounded_early(lambda power, factor: power(height) / factor(width), stages=2),
            *rounded_early(
                lambda power, factor: rounded_height(power) / factor(deviation * factor(root)), stages=2
            ),
            *rounded_early(
                lambda power, factor: rounded_height(power) * factor(factor(1 / root) / deviation), stages=2
            ),
        ],
    )
