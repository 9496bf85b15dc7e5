"""The topic that this package's calculations join."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Descriptive statistics",
    cues=[
        "standard deviation",
        "quartile",
        "percentile",
        "normal distribution",
        "central tendency",
        "middle value",
        "number of values",
        "data set",
        "dataset",
        "data point",
        "scatter plot",
        "linear relationship",
        "probability density",
    ],
)
