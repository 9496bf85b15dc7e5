"""How far a regression model's predictions lie from the actual values."""

import math
from fractions import Fraction
from functools import partial

from quizzes.calculations.answers import Proportion, Real, round_to
from quizzes.calculations.solution import Degenerate, Solution
from quizzes.calculations.topics.regression.predictions import Predictions, predictions
from quizzes.calculations.topics.regression.registry import R_SQUARED, topic
from quizzes.calculations.writing import added, equation, frac, table, tex, text

error = partial(topic.calculation, draws=predictions, answer=Real(decimals=2, lowest=0.01))

METRICS = ("regression metric", "regression error")
_SUMMED_FIRST = "That adds the errors before squaring, so opposite signs cancel. Square each one first."


def _errors(p: Predictions, last_column: str, values: list[Fraction]) -> list[str]:
    return [
        r"Each error is the actual value minus the prediction: $e = y - \hat y$.",
        table(
            ["$y$", r"$\hat y$", "$e$", last_column],
            zip(p.actual, p.predicted, p.residuals, values, strict=True),
        ),
    ]


def _squared_errors(p: Predictions) -> list[str]:
    squares = [each**2 for each in p.residuals]
    return [*_errors(p, "$e^2$", squares), equation(text("SSE"), r"\sum e^2", p.sse)]


def _mean_square(p: Predictions) -> list[str]:
    return [*_squared_errors(p), equation(text("MSE"), frac(text("SSE"), "n"), frac(p.sse, p.n), p.mse)]


@error(
    "sum-squared-errors",
    "Sum of squared errors",
    answer=Real(decimals=0, lowest=1),
    hard_answer=Real(decimals=2, lowest=0.01),
    names=[
        *("sum of squared errors", "sum of squared residuals", "residual sum of squares"),
        *("least squares", "ordinary least squares", "least squares regression"),
    ],
    ambiguous_names=["SSE", "RSS", "residual"],
)
def sum_squared_errors(p: Predictions) -> Solution:
    return Solution(
        question="What is the **sum of squared errors** (SSE), also called the residual sum of squares?",
        value=p.sse,
        steps=_squared_errors(p),
        mistakes={
            "That is the mean squared error. A sum is not divided by the number of cases.": p.mse,
            "That adds the absolute errors. Square each one before adding.": p.mae * p.n,
        },
        droppable_mistakes={_SUMMED_FIRST: sum(p.residuals) ** 2},
    )


@error(
    "mse",
    "Mean squared error",
    names=[*METRICS, "mean squared error", "mean square error", "squared error loss"],
    ambiguous_names=["MSE", "L2 loss", "loss function", "cost function"],
)
def mse(p: Predictions) -> Solution:
    return Solution(
        question="What is the **mean squared error** (MSE)? Average over all $n$ cases, with no factor ½.",
        value=p.mse,
        steps=_mean_square(p),
        mistakes={
            "That is the sum of the squared errors. It still has to be divided by $n$.": p.sse,
            "That is the RMSE. The MSE takes no square root.": math.sqrt(p.mse),
            "That is the mean absolute error: the errors were not squared.": p.mae,
            "That divides by $n - 1$, as a sample variance does. Divide by $n$.": p.sse / (p.n - 1),
        },
        droppable_mistakes={_SUMMED_FIRST: sum(p.residuals) ** 2 / Fraction(p.n)},
    )


@error(
    "rmse",
    "Root mean squared error",
    names=[*METRICS, "root mean squared error", "root mean square error", "RMSE"],
)
def rmse(p: Predictions) -> Solution:
    root = math.sqrt(p.mse)
    return Solution(
        question="What is the **root mean squared error** (RMSE)? Average over all $n$ cases.",
        value=root,
        steps=[
            *_mean_square(p),
            equation(text("RMSE"), rf"\sqrt{{{text('MSE')}}}", rf"\sqrt{{{tex(p.mse)}}}", root),
        ],
        mistakes={
            "That is the MSE. Its square root still has to be taken.": p.mse,
            "That takes the root before dividing by $n$. Divide first.": math.sqrt(p.sse) / p.n,
            "That is the mean absolute error: nothing was squared.": p.mae,
            "That is the root of the sum. Divide by $n$ before taking the root.": math.sqrt(p.sse),
        },
        droppable_mistakes={"That divides by $n - 1$. Divide by $n$.": math.sqrt(p.sse / (p.n - 1))},
        also_right=[math.sqrt(round_to(p.mse, places)) for places in (2, 3)],
    )


@error(
    "mae",
    "Mean absolute error",
    names=["mean absolute error"],
    ambiguous_names=["MAE", "L1 loss"],
)
def mae(p: Predictions) -> Solution:
    sizes = [abs(each) for each in p.residuals]
    total, signed = p.mae * p.n, sum(p.residuals) / Fraction(p.n)
    return Solution(
        question="What is the **mean absolute error** (MAE), the average size of the model's errors?",
        value=p.mae,
        steps=[
            *_errors(p, r"$\lvert e \rvert$", sizes),
            equation(r"\sum \lvert e \rvert", total),
            equation(text("MAE"), frac(total, p.n), p.mae),
        ],
        mistakes={
            "That keeps the signs, so errors above and below cancel. Drop each sign first.": abs(signed),
            "That is the sum of the absolute errors. It still has to be divided by $n$.": total,
            "That is the MSE: it squares the errors.": p.mse,
            "That is the RMSE: it squares the errors, and takes the root of their mean.": math.sqrt(p.mse),
        },
        droppable_mistakes={"That keeps the signs, but a mean size is never negative.": -abs(signed)},
    )


@error(
    "r-squared",
    "Coefficient of determination",
    answer=Proportion(decimals=2),
    names=[*METRICS, *R_SQUARED],
    ambiguous_names=["R2", "R^2", "goodness of fit"],
)
def r_squared(p: Predictions) -> Solution:
    mean = sum(p.actual, Fraction()) / p.n
    deviations = [y - mean for y in p.actual]
    sst = sum((each**2 for each in deviations), Fraction())
    unexplained = p.sse / sst
    if not 0.05 < unexplained < 0.75:
        raise Degenerate("The fit is implausibly poor or nearly perfect.")
    spread_of_predictions = sum((each - mean) ** 2 for each in p.predicted) / sst
    return Solution(
        question="What is the **coefficient of determination**, $R^2$? Use the definition that compares the "
        "model's errors with those of always predicting the mean of these actual values.",
        value=1 - unexplained,
        steps=[
            *_squared_errors(p),
            "The actual values have the mean:",
            equation(r"\overline{y}", frac(mean * p.n, p.n), mean),
            "Always predicting it would give the total sum of squares:",
            equation(
                text("SST"), r"\sum (y - \overline{y})^2", added(*(each**2 for each in deviations)), sst
            ),
            equation(
                "R^2", f"1 - {frac(text('SSE'), text('SST'))}", f"1 - {frac(p.sse, sst)}", 1 - unexplained
            ),
        ],
        mistakes={"That is the unexplained share. It still has to be subtracted from 1.": unexplained},
        droppable_mistakes={
            "That compares absolute errors. $R^2$ compares squared ones.": 1
            - p.mae * p.n / sum(map(abs, deviations)),
            "That divides the mean squared error by a sum of squares. Use two sums, or two means.": 1
            - p.mse / sst,
            "That is the spread of the predictions over that of the actual values. It equals $R^2$ only "
            "for a least-squares fit on its own training data.": spread_of_predictions,
        },
        also_right=[1 - round_to(p.mse, places) / round_to(sst / p.n, places) for places in (2, 3)],
    )
