"""How many columns categorical features become."""

import math

from quizzes.calculations.answers import Count
from quizzes.calculations.solution import Solution
from quizzes.calculations.topics.feature_engineering.categories import Features, features
from quizzes.calculations.topics.feature_engineering.registry import topic
from quizzes.calculations.writing import added, equation, table, text

_ONE_HOT = ("one-hot encoding", "OneHotEncoder", "categorical encoding")
_MULTIPLIED = "That multiplies the numbers of categories. Each feature is encoded on its own, so add."


@topic.calculation(
    "one-hot-column-count",
    "Number of one-hot columns",
    draws=features,
    answer=Count(),
    names=_ONE_HOT,
)
def one_hot_column_count(data: Features) -> Solution:
    levels, total = data.levels, sum(data.levels)
    return Solution(
        question="The categorical features are replaced by their **one-hot encoding**, with no category "
        "dropped. How many columns take their place? Do not count the numeric features.",
        value=total,
        steps=[
            "Every category of every feature gets a column of its own.",
            equation(text("columns"), added(*levels), total),
        ],
        mistakes={
            "That drops a category from each feature, as dummy coding does.": total - len(levels),
            _MULTIPLIED: math.prod(levels),
            "That also counts the original categorical columns, which are removed.": total + len(levels),
            "That also counts the numeric features.": total + data.numeric,
        },
    )


@topic.calculation(
    "dummy-variable-count",
    "Number of dummy variables",
    draws=features,
    answer=Count(),
    names=["dummy coding", "dummy encoding", "dummy variable trap", "one-hot encoding"],
    ambiguous_names=["dummy variable", "indicator variable"],
)
def dummy_variable_count(data: Features) -> Solution:
    levels, total = data.levels, sum(data.levels)
    dummies = total - len(levels)
    return Solution(
        question="Each categorical feature is coded with 0/1 **dummy variables**, one of its categories "
        "serving as the reference. How many dummy variables are needed in all?",
        value=dummies,
        steps=[
            "The reference category needs no variable: it is the case where all the feature's others are 0.",
            table(
                ["Feature", "Categories", "Dummies"],
                [(feature.name, feature.levels, feature.levels - 1) for feature in data.categorical],
            ),
            equation(text("dummies"), added(*(each - 1 for each in levels)), dummies),
        ],
        mistakes={
            "That gives every category a variable. A reference category needs none.": total,
            "That leaves out one category in all. Each feature has its own reference.": total - 1,
            _MULTIPLIED: math.prod(levels),
        },
        droppable_mistakes={
            "That is one variable for each feature, but a 0/1 variable tells only two cases apart.": len(
                levels
            ),
        },
    )
