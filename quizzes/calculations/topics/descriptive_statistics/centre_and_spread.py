"""The mean, median, variance and standard deviation of a list."""

import math
from dataclasses import replace
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.measurements import Sample, sample_of, short_sample, sortable_sample
from quizzes.calculations.early_rounding import Rounder, rounded_early
from quizzes.calculations.solution import Level, Number, Solution
from quizzes.calculations.topics.descriptive_statistics.registry import topic
from quizzes.calculations.writing import added, equation, frac, tex, text

_CENTRE = ("central tendency", "measures of central tendency", "descriptive statistics")
_SPREAD = ("standard deviation", "measures of spread", "measures of dispersion")


def sample_to_average(rng: Random, level: Level) -> Sample:
    """Hard has gaps to fill."""
    sample = sample_of(rng, rng.randint(4, 5) if level == "easy" else rng.randint(6, 8))
    return replace(sample, missing=rng.randint(1, 2)) if level == "hard" else sample


@topic.calculation(
    "mean",
    "Mean",
    draws=sample_to_average,
    answer=Real(decimals=1, lowest=0),
    names=[*_CENTRE, "arithmetic mean", "sample mean", "mean imputation"],
    ambiguous_names=["mean", "average", "imputation", "missing values"],
)
def mean(sample: Sample) -> Solution:
    total, name = sum(sample.values), sample.measure.name
    question, steps = f"What is the **mean** {name}?", [sample.mean_step()]
    mistakes: dict[str, Number] = {
        "That is the median, the middle of the sorted values.": sample.median,
        "That divides by one less than the number of values, as a sample variance does.": Fraction(
            total, sample.size - 1
        ),
    }
    if sample.missing:
        question = f"Each missing entry is replaced by the **mean** {name}. What value is filled in?"
        steps.insert(0, "A missing entry counts neither in the sum nor in the number of values.")
        mistakes["That counts a missing entry as zero. Divide by the number of recorded values."] = Fraction(
            total, sample.size + sample.missing
        )
    return Solution(
        question=question,
        value=sample.mean,
        steps=steps,
        mistakes=mistakes,
        droppable_mistakes={
            "That is halfway between the smallest and the largest value. The mean uses them all.": Fraction(
                min(sample.values) + max(sample.values), 2
            ),
        },
    )


@topic.calculation(
    "median",
    "Median",
    draws=sortable_sample,
    answer=Real(decimals=1, lowest=0),
    names=[*_CENTRE, "sample median", "second quartile", "quartile", "five-number summary"],
    ambiguous_names=["median"],
)
def median(sample: Sample) -> Solution:
    half, ordered = sample.size // 2, sorted(sample.values)
    lower, upper = ordered[half - 1 : half + 1]
    return Solution(
        question=f"What is the **median** {sample.measure.name}?",
        value=sample.median,
        steps=[
            f"Sort the values: {', '.join(map(str, ordered))}.",
            f"With {sample.size} values, the median lies halfway between the middle two.",
            equation(text("median"), frac(added(lower, upper), 2), sample.median),
        ],
        mistakes={
            "That is the middle of the list as it is written. Sort the values first.": Fraction(
                sum(sample.values[half - 1 : half + 1]), 2
            ),
            "That is the lower of the two middle values. Average the two.": lower,
            "That is the upper of the two middle values. Average the two.": upper,
            "That is the mean, not the middle of the sorted values.": sample.mean,
        },
    )


@topic.calculation(
    "sample-variance",
    "Sample variance",
    draws=short_sample,
    answer=Real(decimals=2, lowest=0),
    # Not "variance" alone, which in machine learning is the partner of bias.
    names=[*_SPREAD, "sample variance", "Bessel's correction"],
)
def sample_variance(sample: Sample) -> Solution:
    n, squares = sample.size, sample.squares
    variance = squares / (n - 1)
    return Solution(
        question="What is the **sample variance** of these values (the form that divides by $n - 1$)?",
        value=variance,
        steps=[*sample.squares_steps(), equation("s^2", frac(squares, f"{n} - 1"), variance)],
        mistakes={
            "That divides by $n$, which gives the population variance.": squares / n,
            "That is the standard deviation. The variance takes no square root.": math.sqrt(variance),
            "That is the sum of the squared deviations. It still has to be divided by $n - 1$.": squares,
        },
        # A calculator's statistics mode gives the standard deviation, which is then squared.
        also_right=rounded_early(lambda sd: sd(math.sqrt(variance)) ** 2, 1, (3, 4)),
    )


@topic.calculation(
    "population-standard-deviation",
    "Population standard deviation",
    draws=short_sample,
    answer=Real(decimals=2, lowest=0),
    names=[*_SPREAD, "population standard deviation", "population variance"],
)
def population_standard_deviation(sample: Sample) -> Solution:
    n, squares, centre = sample.size, sample.squares, sample.mean
    variance = squares / n

    def by_two_roots(top: Rounder, bottom: Rounder) -> float:
        return top(math.sqrt(squares)) / bottom(math.sqrt(n))

    return Solution(
        question="What is the **population standard deviation** of these values "
        "(the form that divides by $n$)?",
        value=math.sqrt(variance),
        steps=[
            *sample.squares_steps(),
            equation(r"\sigma^2", frac(squares, n), variance),
            equation(r"\sigma", rf"\sqrt{{{tex(variance)}}}", math.sqrt(variance)),
        ],
        mistakes={
            "That divides by $n - 1$, which gives the sample standard deviation.": math.sqrt(
                squares / (n - 1)
            ),
            "That is the variance. Take its square root.": variance,
            "That is the mean absolute deviation: the deviations were not squared.": Fraction(
                sum(abs(value - centre) for value in sample.values), n
            ),
        },
        also_right=[math.sqrt(round_to(variance, 2)), *rounded_early(by_two_roots, 2, (3, 4))],
    )
