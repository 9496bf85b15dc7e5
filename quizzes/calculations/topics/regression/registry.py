"""The topic, and the names that several of its calculations share."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Regression and its errors",
    cues=[
        *("linear regression", "regression model", "regression line", "regression analysis", "least squares"),
        *("squared error", "absolute error", "predicted value", "target variable", "overfitting"),
    ],
)

SIMPLE_REGRESSION = ("linear regression", "simple linear regression", "univariate linear regression")
R_SQUARED = ("R-squared", "coefficient of determination")
