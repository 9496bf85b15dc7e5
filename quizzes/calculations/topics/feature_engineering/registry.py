"""The topic that this package's calculations join."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Feature engineering",
    cues=[
        "feature engineering",
        "categorical",
        "numeric feature",
        "numerical feature",
        "input feature",
        "feature value",
        "continuous variable",
        "regression model",
        "linear regression",
        "0 or 1",
        "one-hot",
        "unit variance",
        "min-max",
        "z-score",
        "gradient descent",
    ],
)
