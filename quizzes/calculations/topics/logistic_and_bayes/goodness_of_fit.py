"""How well predicted probabilities fit the labels: log loss and the pseudo R² values."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.solution import Level, Number, Solution
from quizzes.calculations.topics.logistic_and_bayes.chances import EVENTS, Event
from quizzes.calculations.topics.logistic_and_bayes.registry import topic
from quizzes.calculations.writing import equation, frac, plain, table, tex, text
from quizzes.kinds.values import Json

_PREDICTIONS: dict[Level, int] = {"easy": 2, "medium": 3, "hard": 4}
_PSEUDO_R_SQUARED = ("pseudo R²", "pseudo R-squared")
_COX_SNELL = r"R^2_\text{CS}"
_COX_SNELL_FORMULA = r"1 - e^{2(L_0 - L_1)/n}"
_NAGELKERKE = r"R^2_\text{N}"
_NAGELKERKE_FORMULA = frac(_COX_SNELL, "1 - e^{2L_0/n}")


@dataclass(frozen=True, slots=True)
class Predictions:
    event: Event
    labels: tuple[int, ...]
    probabilities: tuple[Fraction, ...]

    @property
    def given(self) -> Json:
        return {"labels": list(self.labels), "probabilities": [float(p) for p in self.probabilities]}

    def present(self, rng: Random) -> str:
        e = self.event
        rows = zip("ABCD", self.labels, self.probabilities, strict=False)
        return (
            f"A {rng.choice(('logistic regression', 'classifier'))} predicts the probability $p$ that "
            f"{e.case} {e.happens} (label 1). It is tried on {len(self.labels)} {e.cases}.\n\n"
            + table([e.case.split()[-1].capitalize(), "True label", "Predicted $p$"], rows)
        )


def predictions(rng: Random, level: Level) -> Predictions:
    labels = [0, 1, *(rng.randint(0, 1) for _ in range(_PREDICTIONS[level] - 2))]
    rng.shuffle(labels)
    step = 1 if level == "hard" else 5
    on_truth = [Fraction(rng.randrange(25, 96, step), 100) for _ in labels]
    probabilities = (q if label else 1 - q for q, label in zip(on_truth, labels, strict=True))
    return Predictions(rng.choice(EVENTS), tuple(labels), tuple(probabilities))


@topic.calculation(
    "log-loss",
    "Log loss",
    draws=predictions,
    answer=Real(decimals=2, lowest=0.01),
    names=["log loss", "logistic loss", "binary cross-entropy", "binary cross-entropy loss"],
    ambiguous_names=["negative log-likelihood", "maximum likelihood", "maximum likelihood estimation"],
)
def log_loss(d: Predictions) -> Solution:
    n = len(d.labels)
    on_truth = [p if label else 1 - p for p, label in zip(d.probabilities, d.labels, strict=True)]
    losses = [-math.log(q) for q in on_truth]
    mean = sum(losses) / n
    return Solution(
        question="What is the **log loss** (the negative log-likelihood), averaged over these "
        f"{d.event.cases}? Use the natural logarithm.",
        value=mean,
        steps=[
            "Each loss is minus the logarithm of the probability given to the true label: "
            "$p$ for label 1, and $1 - p$ for label 0.",
            "\n".join(
                f"- {name}: " + equation(rf"-\ln({'' if label else '1 - '}{tex(p)})", loss)
                for name, label, p, loss in zip("ABCD", d.labels, d.probabilities, losses, strict=False)
            ),
            equation(text("log loss"), frac(sum(losses), n), mean),
        ],
        mistakes={
            "That is the sum of the losses. It still has to be divided by their number.": sum(losses),
            "That ignores the labels. Where the label is 0, take the logarithm of $1 - p$.": (
                -sum(map(math.log, d.probabilities)) / n
            ),
            "That uses the base-10 logarithm instead of the natural one.": mean / math.log(10),
            "That is the mean log-likelihood. The loss is its negative.": -mean,
        },
        droppable_mistakes={"That uses the base-2 logarithm instead of the natural one.": mean / math.log(2)},
        also_right=[
            *rounded_early(lambda log: sum(map(log, losses)) / n, stages=1),
            *rounded_early(
                lambda likelihood: -math.log(likelihood(math.prod(on_truth))) / n, stages=1, places=(3, 4)
            ),
        ],
    )


@dataclass(frozen=True, slots=True)
class Fit:
    event: Event
    cases: int
    # Log-likelihoods.
    null: Fraction
    fitted: Fraction
    # Whether they are shown multiplied by -2, as statistics programs print them.
    as_deviances: bool = False
    # If it is stated, it takes the place of the fitted model's log-likelihood.
    stated_cox_snell: Fraction | None = None

    @property
    def exponent(self) -> Fraction:
        return 2 * (self.null - self.fitted) / self.cases

    @property
    def cox_snell(self) -> Number:
        return self.stated_cox_snell or 1 - math.exp(self.exponent)

    @property
    def given(self) -> Json:
        known = {"cases": self.cases, "null": float(self.null)}
        if self.stated_cox_snell:
            return {**known, "cox_snell": float(self.stated_cox_snell)}
        return {**known, "fitted": float(self.fitted)}

    def present(self, rng: Random) -> str:
        e = self.event
        opening = (
            f"A logistic regression {rng.choice(('predicts', 'models'))} whether {e.case} {e.happens}. "
            f"It was fitted to $n = {self.cases}$ {e.cases}."
        )
        if self.stated_cox_snell:
            return (
                f"{opening} Its Cox and Snell value is {equation(_COX_SNELL, self.stated_cox_snell)}, "
                f"and a model with only an intercept has the log-likelihood {equation('L_0', self.null)}."
            )
        factor, heading = (-2, "−2 × log-likelihood") if self.as_deviances else (1, "Log-likelihood")
        rows = [("Intercept only", factor * self.null), ("Fitted", factor * self.fitted)]
        return (
            f"{opening}\n\n{table(['Model', heading], rows)}\n\n"
            "Write $L_0$ for the log-likelihood of the intercept-only model, "
            "and $L_1$ for that of the fitted one."
        )

    def working(self) -> list[str]:
        """From what the question states to the Cox and Snell value."""
        if self.stated_cox_snell:
            return []
        lead = "Dividing the table's values by −2 gives" if self.as_deviances else "The table gives"
        return [
            f"{lead} {equation('L_0', self.null)} and {equation('L_1', self.fitted)}.",
            equation(
                frac("2(L_0 - L_1)", "n"),
                frac(rf"2 \times ({tex(self.null - self.fitted)})", self.cases),
                self.exponent,
            ),
            equation(_COX_SNELL, f"1 - e^{{{tex(self.exponent)}}}", self.cox_snell),
        ]


def fit(rng: Random, level: Level) -> Fit:
    """Easy has round numbers, medium has any, and hard shows deviances."""
    cases = rng.choice((50, 100, 200, 400)) if level == "easy" else rng.randint(60, 600)
    share = rng.randint(cases // 5, cases // 2) / cases
    null = cases * (share * math.log(share) + (1 - share) * math.log(1 - share))
    decimals = 0 if level == "easy" else 1
    # Cut off, since rounding could take it below the least that so many cases can have.
    shown = Fraction(math.trunc(null * 10**decimals), 10**decimals)
    fitted = round_to(null * rng.uniform(0.45, 0.88), decimals)
    return Fit(rng.choice(EVENTS), cases, shown, fitted, as_deviances=level == "hard")


def fit_with_cox_snell(rng: Random, level: Level) -> Fit:
    """Hard leaves the Cox and Snell value to be worked out."""
    drawn = fit(rng, level)
    if level == "hard":
        return drawn
    return replace(drawn, stated_cox_snell=round_to(drawn.cox_snell, 2 if level == "easy" else 3))


@topic.calculation(
    "cox-snell-r-squared",
    "Cox and Snell pseudo R²",
    draws=fit,
    answer=Real(decimals=2, lowest=0.01, highest=0.99),
    names=[
        *_PSEUDO_R_SQUARED,
        *(f"{pair}{end}" for pair in ("Cox-Snell", "Cox and Snell") for end in ("", " R²", " R-squared")),
    ],
)
def cox_snell_r_squared(f: Fit) -> Solution:
    return Solution(
        question=f"What is the **Cox and Snell** pseudo R², {equation(_COX_SNELL, _COX_SNELL_FORMULA)}?",
        value=f.cox_snell,
        steps=f.working(),
        mistakes={
            "That leaves the factor 2 out of the exponent.": 1 - math.exp(f.exponent / 2),
            "That is the power of $e$. It still has to be subtracted from 1.": math.exp(f.exponent),
        },
        droppable_mistakes={
            "That is McFadden's pseudo R², $1 - L_1/L_0$.": 1 - f.fitted / f.null,
            "That swaps $L_0$ and $L_1$, or drops their minus signs.": 1 - math.exp(-f.exponent),
        },
        also_right=rounded_early(lambda half, whole: 1 - math.exp(whole(2 * half(f.exponent / 2))), stages=2),
    )


@topic.calculation(
    "nagelkerke-r-squared",
    "Nagelkerke pseudo R²",
    draws=fit_with_cox_snell,
    answer=Real(decimals=2, lowest=0.01, highest=0.99),
    names=[*_PSEUDO_R_SQUARED, "Nagelkerke", "Nagelkerke R²", "Nagelkerke R-squared"],
)
def nagelkerke_r_squared(f: Fit) -> Solution:
    exponent = 2 * f.null / f.cases
    cox_snell, most = f.cox_snell, 1 - math.exp(exponent)
    defined = "" if f.stated_cox_snell else f", where {equation(_COX_SNELL, _COX_SNELL_FORMULA)}"
    return Solution(
        question="What is **Nagelkerke's** pseudo R², "
        f"{equation(_NAGELKERKE, _NAGELKERKE_FORMULA)}{defined}?",
        value=cox_snell / most,
        steps=[
            *f.working(),
            f"With {f.cases} {f.event.cases} and a null log-likelihood of {plain(f.null)}, "
            "the largest possible Cox and Snell value is:",
            equation("1 - e^{2L_0/n}", f"1 - e^{{{tex(exponent)}}}", most),
            equation(_NAGELKERKE, frac(cox_snell, most), cox_snell / most),
        ],
        mistakes={
            "That is the Cox and Snell value. It still has to be divided by its maximum.": cox_snell,
            "That multiplies by the maximum instead of dividing by it.": cox_snell * most,
            "That leaves the factor 2 out of the denominator's exponent.": (
                cox_snell / (1 - math.exp(exponent / 2))
            ),
        },
        droppable_mistakes={"That is only the denominator, the largest possible Cox and Snell value.": most},
        also_right=rounded_early(
            lambda power, top, bottom: (
                top(f.stated_cox_snell or 1 - math.exp(power(f.exponent)))
                / bottom(1 - math.exp(power(exponent)))
            ),
            stages=3,
        ),
    )
