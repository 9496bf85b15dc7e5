"""Samples drawn with replacement."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Proportion, Real, round_to
from quizzes.calculations.data.datasets import PROJECTS, Dataset, dataset_of
from quizzes.calculations.data.measurements import Sample, short_sample
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.splitting.registry import topic
from quizzes.calculations.writing import equation, frac, tex, text, times
from quizzes.kinds.values import Json

_NAMES = ("bootstrap sample", "bootstrapped sample", "bootstrap sampling", "bootstrap resampling")
_BOOTSTRAP = ("bootstrap", "bootstrapping")
_OUT_OF_BAG = ("out-of-bag", "out-of-bag sample", "out-of-bag instances", "out-of-bag error")
_IN_BAG_SHARE = Fraction("0.632")


@dataclass(frozen=True, slots=True)
class Toy:
    """A data set small enough to follow, and the numbers of the instances drawn from it, if they are told."""

    instances: int
    bag: tuple[int, ...] = ()

    @property
    def given(self) -> Json:
        return {"instances": self.instances, **({"bag": list(self.bag)} if self.bag else {})}

    def present(self, rng: Random) -> str:
        n, project = self.instances, rng.choice(PROJECTS)
        start = f"{project.owner} tries out a method on just {n} {project.cases}"
        if not self.bag:
            return f"{start}. A bootstrap sample of size {n} is drawn from them."
        return f"{start}, numbered 1 to {n}. One bootstrap sample is:\n\n{', '.join(map(str, self.bag))}"


def toy(rng: Random, level: Level) -> Toy:
    """Small, so that the exact chance differs clearly from its limit."""
    return Toy(rng.randint(*{"easy": (3, 5), "medium": (6, 10), "hard": (11, 25)}[level]))


def toy_with_bag(rng: Random, level: Level) -> Toy:
    n = rng.randint(*{"easy": (6, 7), "medium": (8, 10), "hard": (11, 14)}[level])
    bag = rng.choices(range(1, n + 1), k=n)
    return Toy(n, tuple(sorted(bag) if level == "easy" else bag))


@topic.calculation(
    "bootstrap-oob-probability",
    "Chance of being out of bag",
    draws=toy,
    answer=Proportion(decimals=3),
    names=[*_NAMES, *_OUT_OF_BAG, "bootstrap aggregating"],
    ambiguous_names=[*_BOOTSTRAP, "bagging", "OOB"],
)
def bootstrap_oob_probability(data: Toy) -> Solution:
    n = data.instances
    missed = 1 - Fraction(1, n)
    return Solution(
        question="What is the probability that one particular instance is **out of bag**, that is, never "
        "drawn? Work it out for this size, not for large samples. Keep four decimals or more on the way.",
        value=missed**n,
        steps=[
            f"A bootstrap sample is drawn with replacement, so each of the {n} draws misses the instance "
            f"with the same probability, ${n - 1}/{n}$. All of them must miss it.",
            equation("P", f"({n - 1}/{n})^{{{n}}}", missed**n),
        ],
        mistakes={
            "That is the chance of being drawn at least once.": 1 - missed**n,
            "That is the chance that one draw misses it. Every draw must miss it.": missed,
            "That is the chance that one draw picks it.": 1 - missed,
            "That is $1/e$, the limit for large samples, not the value for this size.": math.exp(-1),
        },
        # A high power magnifies the rounding, so only a low one can be taken from three places.
        also_right=[round_to(missed, places) ** n for places in ((3, 4) if n <= 10 else (4,))],
    )


def dataset_to_resample(rng: Random, level: Level) -> Dataset:
    """Up to 4,000, beyond which 0.632 and the exact share would lead to clearly different counts."""
    return dataset_of(rng, 200, 4000, step=100 if level == "easy" else 10, with_test_set=level == "hard")


@topic.calculation(
    "bootstrap-distinct-count",
    "Distinct instances in a bootstrap sample",
    draws=dataset_to_resample,
    answer=Real(decimals=0, lowest=1),
    names=[*_NAMES, "bootstrap aggregating"],
    ambiguous_names=[*_BOOTSTRAP, "bagging"],
)
def bootstrap_distinct_count(data: Dataset) -> Solution:
    n, cases = data.kept, data.project.cases
    distinct = _IN_BAG_SHARE * n
    source = "the rest" if data.test_percent else "them"
    return Solution(
        question=f"From {source} it draws a **bootstrap sample** of the same size. How many different "
        f"{cases} is that sample expected to contain? Use the share that holds for large samples, "
        "taken to three decimals.",
        value=distinct,
        steps=[
            *data.kept_steps(),
            "Drawing with replacement repeats some instances and misses others. In a large sample, "
            r"the share drawn at least once is $1 - 1/e \approx 0.632$.",
            equation(text("distinct"), times(_IN_BAG_SHARE, n), distinct),
        ],
        mistakes={
            "That is the number never drawn: the out-of-bag instances.": n - distinct,
            "That is the size of the sample, which counts the repeats.": n,
            "That is half. The share drawn at least once is 0.632.": n // 2,
        },
        droppable_mistakes={
            "That is two thirds, which is only roughly the share. It is 0.632.": round(Fraction(2 * n, 3)),
            **data.test_set_mistake(round(_IN_BAG_SHARE * data.instances)),
        },
        also_right=[n * (1 - math.exp(-1)), n * (1 - (1 - 1 / n) ** n)],
        ceiling=data.instances,
    )


@topic.calculation(
    "bootstrap-oob-count",
    "Number of out-of-bag instances",
    draws=toy_with_bag,
    answer=Count(lowest=0),
    names=[*_NAMES, *_OUT_OF_BAG],
    ambiguous_names=[*_BOOTSTRAP, "OOB"],
)
def bootstrap_oob_count(data: Toy) -> Solution:
    n, drawn = data.instances, sorted(set(data.bag))
    left_out = [number for number in range(1, n + 1) if number not in drawn]
    return Solution(
        question="How many instances are **out of bag** for this sample?",
        value=len(left_out),
        steps=[
            f"Without its repeats, the sample holds {', '.join(map(str, drawn))}. "
            f"Out of bag is what was never drawn: {', '.join(map(str, left_out))}.",
            equation(text("out of bag"), f"{n} - {len(drawn)}", len(left_out)),
        ],
        mistakes={
            "That is the number of different instances in the sample, not of those left out.": len(drawn),
            "The sample is as long as the data set, but each repeat leaves an instance out.": 0,
        },
        droppable_mistakes={
            "That is about 36.8% of the instances, the long-run average. Count for this sample.": round(
                (1 - _IN_BAG_SHARE) * n
            ),
        },
        ceiling=n,
    )


@dataclass(frozen=True, slots=True)
class Estimates:
    sample: Sample

    @property
    def given(self) -> Json:
        return self.sample.given

    def present(self, rng: Random) -> str:
        m = self.sample.measure
        return (
            f"{m.owner} estimates the {rng.choice(('mean', 'median'))} {m.name} of {m.cases} from a small "
            f"survey. As a quick check, it repeats the estimate on {self.sample.size} bootstrap samples, "
            f"and gets, in {m.unit}:\n\n{', '.join(map(str, self.sample.values))}"
        )


def estimates(rng: Random, level: Level) -> Estimates:
    return Estimates(short_sample(rng, level))


@topic.calculation(
    "bootstrap-standard-error",
    "Bootstrap standard error",
    draws=estimates,
    answer=Real(decimals=2, lowest=0),
    names=["bootstrap standard error", "bootstrap estimate", "bootstrap confidence interval"],
)
def bootstrap_standard_error(data: Estimates) -> Solution:
    count, squares = data.sample.size, data.sample.squares
    variance = squares / (count - 1)
    error = math.sqrt(variance)
    return Solution(
        question="What is the **bootstrap standard error** of the estimate? "
        "With $B$ bootstrap samples, use the form that divides by $B - 1$.",
        value=error,
        steps=[
            "The standard error is the standard deviation of the bootstrap estimates.",
            *data.sample.squares_steps(),
            equation(text("variance"), frac(squares, f"{count} - 1"), variance),
            equation(text("SE"), rf"\sqrt{{{tex(variance)}}}", error),
        ],
        mistakes={
            r"That divides again by $\sqrt{B}$. The spread of the estimates is the standard error already.": (
                error / math.sqrt(count)
            ),
            "That is the variance of the estimates. Take its square root.": variance,
            "That divides by $B$, not by $B - 1$.": math.sqrt(squares / count),
        },
        also_right=[math.sqrt(round_to(variance, 2))],
    )
