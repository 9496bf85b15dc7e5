"""The rule of thumb of ten instances for each feature."""

import math
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count
from quizzes.calculations.data.datasets import Dataset, dataset_of
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.feature_engineering.categories import Features, features
from quizzes.calculations.topics.feature_engineering.registry import topic
from quizzes.calculations.writing import added, equation, frac, text, times

_PER_FEATURE = 10
_NAMES = ("one-in-ten rule", "instances per feature")
_AMBIGUOUS_NAMES = ("rule of ten", "rule of 10", "ten times rule", "feature selection")
_RULE = "A rule of thumb asks for at least **ten training instances per feature**."


def dataset_to_model(rng: Random, level: Level) -> Dataset:
    least, most = (41, 299) if level == "easy" else (301, 2999)
    return dataset_of(rng, least, most, with_test_set=level == "hard")


@topic.calculation(
    "max-features-for-instances",
    "Most features for a data set",
    draws=dataset_to_model,
    answer=Count(),
    names=_NAMES,
    ambiguous_names=_AMBIGUOUS_NAMES,
)
def max_features_for_instances(data: Dataset) -> Solution:
    n = data.kept
    most = n // _PER_FEATURE
    all_used = "" if data.test_percent else "All of them are used for training. "
    return Solution(
        question=f"{all_used}{_RULE} At most how many features does it allow?",
        value=most,
        steps=[
            *data.kept_steps(),
            equation(frac(n, _PER_FEATURE), Fraction(n, _PER_FEATURE)),
            f"Round down: {most + 1} features would need {(most + 1) * _PER_FEATURE:,} instances.",
        ],
        mistakes={
            "That is ten features per instance. The rule is the other way round.": _PER_FEATURE * n,
            "That rounds up, which leaves fewer than ten instances per feature.": math.ceil(n / _PER_FEATURE),
            **data.test_set_mistake(data.instances // _PER_FEATURE),
        },
        droppable_mistakes={"That is the square root of the number of instances.": math.isqrt(n)},
        ceiling=n,
    )


@topic.calculation(
    "min-instances-for-features",
    "Fewest instances for a set of features",
    draws=features,
    answer=Count(),
    names=_NAMES,
    ambiguous_names=_AMBIGUOUS_NAMES,
)
def min_instances_for_features(data: Features) -> Solution:
    encoded, originals = sum(data.levels), len(data.levels)
    columns = data.numeric + encoded
    return Solution(
        question="The categorical features are replaced by one-hot columns, with no category dropped, and "
        f"every column then counts as a feature. {_RULE} How many instances does it call for?",
        value=_PER_FEATURE * columns,
        steps=[
            f"Each category becomes a column: {equation(added(*data.levels), encoded)}. "
            f"With the {data.numeric} numeric ones, that makes {columns} features.",
            equation(text("instances"), times(_PER_FEATURE, columns), _PER_FEATURE * columns),
        ],
        mistakes={
            "That counts the features before they are encoded.": _PER_FEATURE * (data.numeric + originals),
            "That leaves out the numeric features.": _PER_FEATURE * encoded,
            "That divides by ten. Each feature needs ten instances.": Fraction(columns, _PER_FEATURE),
        },
        droppable_mistakes={
            "That drops a category from each feature, but here none is dropped.": _PER_FEATURE
            * (columns - originals),
        },
    )
