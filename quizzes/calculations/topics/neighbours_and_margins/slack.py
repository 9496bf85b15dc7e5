"""How far cases stray past the margin of a support vector machine."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Real
from quizzes.calculations.data.weights import Vector, floats, signed_vector
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.neighbours_and_margins.margins import TASKS
from quizzes.calculations.topics.neighbours_and_margins.registry import SOFT_MARGIN, topic
from quizzes.calculations.writing import equation, frac, plain, table, text
from quizzes.kinds.values import Json

# Label times score, in tenths. None lies on the boundary or on an edge of the margin.
_SAFE, _INSIDE, _JUST_WRONG, _FAR_WRONG = range(11, 30), range(1, 10), range(-9, 0), range(-22, -10)
_CASES: dict[Level, int] = {"easy": 7, "medium": 8, "hard": 10}
_TARGETS = (
    "delivery times in minutes",
    "afternoon temperatures in °C",
    "households' daily electricity use in kWh",
    "the strength of concrete in MPa",
    "cars' fuel economy in miles per gallon",
)


@dataclass(frozen=True, slots=True)
class ScoredCases:
    labels: tuple[int, ...]
    scores: Vector
    # Whether the classes go by their names, which the student must turn into signs.
    by_name: bool = False

    @property
    def margins(self) -> list[Fraction]:
        return [label * score for label, score in zip(self.labels, self.scores, strict=True)]

    @property
    def given(self) -> Json:
        return {"labels": list(self.labels), "scores": floats(self.scores)}

    def present(self, rng: Random) -> str:
        task, case, positive, negative = rng.choice(TASKS)
        names = {1: positive, -1: negative} if self.by_name else {1: "+1", -1: "−1"}
        rows = ((names[label], score) for label, score in zip(self.labels, self.scores, strict=True))
        return (
            f"A soft-margin support vector machine {task}. The label $t$ is +1 for “{positive}” and −1 for "
            f"“{negative}”. The decision boundary is at score $f = 0$, and the margin's edges are at "
            rf"$f = \pm 1$. Each row is one training {case}."
            f"\n\n{table(['True class' if self.by_name else 'Label $t$', 'Score $f$'], rows)}"
        )

    def working(self, heading: str, results: list[str]) -> str:
        labels = ["+1" if label > 0 else "−1" for label in self.labels]
        rows = zip(labels, self.scores, self.margins, results, strict=True)
        return table(["$t$", "$f$", r"$t \cdot f$", heading], rows)


def scored_cases(rng: Random, level: Level) -> ScoredCases:
    count = _CASES[level]
    bands = [_INSIDE, _JUST_WRONG] + ([] if level == "easy" else [_FAR_WRONG])
    bands += rng.choices(bands, k=rng.randint(3, count - 3) - len(bands))
    bands += [_SAFE] * (count - len(bands))
    rng.shuffle(bands)
    labels = (1, -1, *rng.choices((1, -1), k=count - 2))
    scores = (Fraction(label * rng.choice(band), 10) for label, band in zip(labels, bands, strict=True))
    return ScoredCases(labels, tuple(scores), by_name=level == "hard")


@topic.calculation(
    "svm-margin-violation-count",
    "Number of margin violations",
    draws=scored_cases,
    answer=Count(lowest=0),
    names=SOFT_MARGIN,
    ambiguous_names=["soft margin", "margin violation"],
)
def svm_margin_violation_count(cases: ScoredCases) -> Solution:
    margins = cases.margins
    violations = sum(margin < 1 for margin in margins)
    return Solution(
        question="How many are **margin violations**: inside the margin, or anywhere on the wrong side "
        "of the boundary?",
        value=violations,
        steps=[
            r"A case is safely on its own side if $t \cdot f \ge 1$. Any other is a violation.",
            cases.working("Violation", ["yes" if margin < 1 else "no" for margin in margins]),
        ],
        mistakes={
            "That counts only the misclassified cases. Those on the right side but inside the margin "
            "are violations too.": sum(margin < 0 for margin in margins),
        },
        droppable_mistakes={
            "That counts only the cases inside the margin. Those past its far edge count too.": sum(
                abs(margin) < 1 for margin in margins
            ),
            "That counts the cases that are safely on their own side.": len(margins) - violations,
            "That counts the scores below 1, whatever the label. Multiply each by its label first.": sum(
                score < 1 for score in cases.scores
            ),
        },
        ceiling=len(margins),
    )


@topic.calculation(
    "hinge-loss", "Hinge loss", draws=scored_cases, answer=Real(decimals=2, lowest=0), names=["hinge loss"]
)
def hinge_loss(cases: ScoredCases) -> Solution:
    margins = cases.margins
    count = len(margins)
    losses = [max(Fraction(), 1 - margin) for margin in margins]
    total = sum(losses, Fraction())
    return Solution(
        question=r"The hinge loss of one case is $\max(0, 1 - t \cdot f)$. "
        "What is the **mean hinge loss** of these cases?",
        value=total / count,
        steps=[
            cases.working("Loss", [plain(loss) for loss in losses]),
            f"The losses add up to {plain(total)}. All {count} cases count, even those with no loss.",
            equation(text("mean loss"), frac(total, count), total / count),
        ],
        mistakes={
            f"That is the total loss. Divide it by the {count} cases.": total,
            "That lets the safe cases have a negative loss. Their loss is 0.": 1
            - sum(margins, Fraction()) / count,
            r"That uses $\max(0, -t \cdot f)$, which leaves out the margin of 1.": sum(
                (-margin for margin in margins if margin < 0), Fraction()
            )
            / count,
        },
        droppable_mistakes={
            f"That averages over the violations only. Divide by all {count} cases.": total
            / sum(loss > 0 for loss in losses)
        },
    )


@dataclass(frozen=True, slots=True)
class Tube:
    epsilon: Fraction
    residuals: Vector
    # If given, the stem shows these and the actual values in place of the residuals.
    predicted: Vector = ()

    @property
    def given(self) -> Json:
        return {"epsilon": float(self.epsilon), "residuals": floats(self.residuals)}

    def present(self, rng: Random) -> str:
        model = (
            f"Support vector regression predicts {rng.choice(_TARGETS)}. Its tube reaches "
            rf"$\varepsilon = {plain(self.epsilon)}$ above and below the prediction."
        )
        if not self.predicted:
            residuals = ", ".join(map(plain, self.residuals))
            return f"{model} Its residuals on {len(self.residuals)} cases are {residuals}."
        rows = ((p + e, p) for p, e in zip(self.predicted, self.residuals, strict=True))
        return f"{model}\n\n{table(['Actual', 'Predicted'], rows)}"


def tube(rng: Random, level: Level) -> Tube:
    if level == "hard":
        epsilon, residuals = Fraction(rng.randint(5, 20), 10), signed_vector(rng, 6, 4, 1)
        predicted = tuple(Fraction(rng.randint(180, 340), 10) for _ in residuals)
    else:
        epsilon, residuals = Fraction(rng.randint(3, 8), 2), signed_vector(rng, 4 + (level == "medium"), 7)
        predicted = () if level == "easy" else tuple(Fraction(rng.randint(18, 32)) for _ in residuals)
    if any(abs(residual) == epsilon for residual in residuals):
        raise Degenerate("A case lies on the edge of the tube.")
    return Tube(epsilon, residuals, predicted)


@topic.calculation(
    "epsilon-insensitive-loss",
    "Epsilon-insensitive loss",
    draws=tube,
    answer=Real(decimals=1, lowest=0),
    names=["support vector regression", "SVM regression", "epsilon-insensitive loss", "ε-insensitive loss"],
    ambiguous_names=["SVR", "epsilon-insensitive"],
)
def epsilon_insensitive_loss(fit: Tube) -> Solution:
    sizes = [abs(residual) for residual in fit.residuals]
    losses = [max(Fraction(), size - fit.epsilon) for size in sizes]
    return Solution(
        question="The loss is linear, not squared, and charges only for what lies outside the tube. "
        "What is the **total ε-insensitive loss**, added up over these cases?",
        value=sum(losses),
        steps=[
            r"A residual $e$, the actual value minus the prediction, costs $\max(0, |e| - \varepsilon)$: "
            "its distance from the tube's edge, or nothing if it lies inside.",
            table(["$e$", "Size", "Loss"], zip(fit.residuals, sizes, losses, strict=True)),
            equation(text("total loss"), sum(losses)),
        ],
        mistakes={
            "That adds the absolute residuals as if there were no tube.": sum(sizes),
            "That charges the cases outside the tube for their whole residual. Subtract ε from each.": sum(
                size for size in sizes if size > fit.epsilon
            ),
            "That gives the cases inside the tube a negative loss. Their loss is 0.": sum(
                size - fit.epsilon for size in sizes
            ),
        },
        droppable_mistakes={
            "That is the mean loss. The total was asked for.": sum(losses, Fraction()) / len(losses)
        },
    )
