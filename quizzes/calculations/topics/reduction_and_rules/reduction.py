"""Principal components and the truncated singular value decomposition."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from random import Random

from quizzes.calculations.answers import Count, Proportion, Real, round_to
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.reduction_and_rules.registry import topic
from quizzes.calculations.writing import added, equation, frac, plain, table, tex, text, times
from quizzes.kinds.values import Json

# "Principle" is how many notes spell it.
_PCA = ("principal component analysis", "principle component analysis")
_PCA_IN_SHORT = ("PCA", "principal component")
_DATA_SETS = (
    "chemical measurements of wines",
    "body measurements of penguins",
    "sensor readings from a wind turbine",
    "scores from a customer survey",
    "properties of soil samples",
    "fitness test results of athletes",
)


@dataclass(frozen=True, slots=True)
class Spectrum:
    data_set: str
    # Largest first.
    shown: tuple[Fraction, ...]
    as_deviations: bool
    kept: int
    target: Fraction

    @property
    def variances(self) -> list[Fraction]:
        return [each**2 if self.as_deviations else each for each in self.shown]

    @property
    def given(self) -> Json:
        variances = [float(each) for each in self.variances]
        return {"variances": variances, "kept": self.kept, "target": float(self.target)}

    def present(self, rng: Random) -> str:
        heading = "Standard deviation" if self.as_deviations else rng.choice(("Variance", "Eigenvalue"))
        source = ", from the covariance matrix" if heading == "Eigenvalue" else ""
        rows = ((f"PC{place}", each) for place, each in enumerate(self.shown, 1))
        return (
            f"Principal component analysis is run on {self.data_set}, with {len(self.shown)} features. "
            f"The table lists all the components{source}.\n\n{table(['Component', heading], rows)}"
        )

    def working(self) -> list[str]:
        """Up to the total variance."""
        listed = ", ".join(map(plain, self.variances))
        squared = [f"A variance is a squared standard deviation: {listed}."] if self.as_deviations else []
        return [*squared, f"The {len(self.shown)} variances add up to {plain(sum(self.variances))}."]


def spectrum(rng: Random, level: Level) -> Spectrum:
    """Easy has whole variances with a round total, medium six of any size, and hard standard deviations."""
    count = 6 if level == "medium" else 5
    decay = rng.uniform(0.5 if level == "hard" else 0.25, 0.8)
    sizes = sorted((decay**place * rng.uniform(0.8, 1.2) for place in range(count)), reverse=True)
    if level == "easy":
        total = rng.choice((50, 100, 200))
        rest = [Fraction(round(total * size / sum(sizes))) for size in sizes[1:]]
        shown = (total - sum(rest, Fraction()), *rest)
    else:
        scale = rng.uniform(2.5, 5) if level == "hard" else rng.uniform(5, 20)
        shown = tuple(round_to(scale * size, 1) for size in sizes)
    if shown[-1] == 0 or list(shown) != sorted(set(shown), reverse=True):
        raise Degenerate("The components must fall in size, and none be empty.")
    target = Fraction(rng.randrange(60, 96, 5), 100)
    return Spectrum(rng.choice(_DATA_SETS), shown, level == "hard", rng.randint(2, count - 2), target)


@topic.calculation(
    "pca-explained-variance",
    "Variance explained by principal components",
    draws=spectrum,
    answer=Proportion(decimals=2),
    names=[*_PCA, "explained variance ratio"],
    ambiguous_names=[*_PCA_IN_SHORT, "explained variance", "scree plot"],
)
def pca_explained_variance(s: Spectrum) -> Solution:
    variances, k = s.variances, s.kept
    total = sum(variances, Fraction())
    share = sum(variances[:k]) / total
    slip, power = (
        ("That uses the standard deviations. Square them to get the variances.", 1)
        if s.as_deviations
        else ("That squares the values, which are variances already.", 2)
    )
    return Solution(
        question=f"What **share of the total variance** do the first {k} components explain together?",
        value=share,
        steps=[*s.working(), equation(text("share"), frac(added(*variances[:k]), total), share)],
        mistakes={
            f"That is the share of PC{k} alone. Add the components before it.": variances[k - 1] / total,
            "That is the share that is lost with the other components.": 1 - share,
        },
        droppable_mistakes={
            slip: sum(each**power for each in s.shown[:k]) / sum(each**power for each in s.shown),
            "That is the share of the components, whatever their variances.": Fraction(k, len(variances)),
        },
        also_right=[
            *rounded_early(lambda part: sum(part(each / total) for each in variances[:k]), stages=1),
            *rounded_early(lambda part: 1 - sum(part(each / total) for each in variances[k:]), stages=1),
        ],
    )


@topic.calculation(
    "pca-components-needed",
    "Principal components needed",
    draws=spectrum,
    answer=Count(),
    names=[*_PCA, "explained variance ratio", "cumulative explained variance"],
    ambiguous_names=[*_PCA_IN_SHORT, "explained variance", "scree plot"],
)
def pca_components_needed(s: Spectrum) -> Solution:
    total, count = sum(s.variances, Fraction()), len(s.variances)
    sums = list(accumulate(s.variances))
    # Shares that were rounded one by one can drift by half a hundredth each.
    if any(abs(each / total - s.target) * 200 <= place + 1 for place, each in enumerate(sums, 1)):
        raise Degenerate("A running share is too near the target.")
    needed = sum(each < s.target * total for each in sums) + 1
    target = f"{plain(100 * s.target)}%"
    return Solution(
        question=f"What is the **smallest number of components** that explain at least {target} "
        "of the total variance?",
        value=needed,
        steps=[
            *s.working(),
            f"Add them from the largest down, until their share reaches {target}.",
            "\n".join(
                f"- Up to PC{place}: {equation(f'{tex(each)}/{tex(total)}', each / total)}"
                for place, each in enumerate(sums[:needed], 1)
            ),
        ],
        mistakes={},
        droppable_mistakes={
            **({"That stops one component short of the target.": needed - 1} if needed > 1 else {}),
            "That is the number of components that can be dropped.": count - needed,
            f"That is {target} of the components, whatever their variances.": math.ceil(s.target * count),
        },
        ceiling=count,
    )


@dataclass(frozen=True, slots=True)
class Readings:
    subject: str
    case: str
    features: tuple[str, str, str]
    means: range
    spread: int


_READINGS = (
    Readings("students' exam marks", "student", ("Algebra", "Physics", "History"), range(50, 71), 15),
    Readings(
        "daily temperatures in °C at several sites", "day", ("Coast", "Valley", "Hill"), range(12, 22), 7
    ),
    Readings("a bakery's daily sales", "day", ("Loaves", "Cakes", "Pies"), range(30, 80), 12),
    Readings("the sizes of parcels in cm", "parcel", ("Length", "Width", "Height"), range(20, 45), 9),
)
# In hundredths. Each has a length of exactly 1.
_PLANE_AXES = ((60, 80), (28, 96))
_SPACE_AXES = ((48, 60, 64), (36, 48, 80))


@dataclass(frozen=True, slots=True)
class Projection:
    readings: Readings
    mean: tuple[int, ...]
    axis: tuple[Fraction, ...]
    point: tuple[int, ...]

    @property
    def given(self) -> Json:
        return {
            "mean": list(self.mean),
            "axis": [float(each) for each in self.axis],
            "point": list(self.point),
        }

    def present(self, rng: Random) -> str:
        r = self.readings
        rows = zip(r.features, self.mean, self.axis, self.point, strict=False)
        return (
            f"Principal component analysis is {rng.choice(('run on', 'applied to'))} {r.subject}. "
            "The table gives the mean of the data, the unit vector of the first component (PC1), "
            f"and the values for one {r.case}.\n\n{table(['Feature', 'Mean', 'PC1', 'Value'], rows)}"
        )


def projection(rng: Random, level: Level) -> Projection:
    """Easy lies above the mean on a positive axis, medium has either sign, and hard three features."""
    readings = rng.choice(_READINGS)
    sizes = rng.choice({"easy": _PLANE_AXES[:1], "medium": _PLANE_AXES, "hard": _SPACE_AXES}[level])
    signs = (1,) if level == "easy" else (1, -1)
    axis = tuple(Fraction(rng.choice(signs) * size, 100) for size in rng.sample(sizes, len(sizes)))
    mean = tuple(rng.choice(readings.means) for _ in axis)
    point = tuple(each + rng.choice(signs) * rng.randint(1, readings.spread) for each in mean)
    return Projection(readings, mean, axis, point)


@topic.calculation(
    "pca-projection",
    "Score on a principal component",
    draws=projection,
    answer=Real(decimals=2),
    names=[*_PCA, "PCA projection"],
    ambiguous_names=[*_PCA_IN_SHORT],
)
def pca_projection(p: Projection) -> Solution:
    centred = [value - mean for value, mean in zip(p.point, p.mean, strict=True)]
    terms = [offset * part for offset, part in zip(centred, p.axis, strict=True)]
    score = sum(terms)
    return Solution(
        question=f"What is this {p.readings.case}'s **score on PC1**: its signed coordinate along that axis, "
        "with the mean as the origin? The features are not rescaled.",
        value=score,
        steps=[
            "Subtract the mean from each value, and multiply by that feature's entry in the unit vector.",
            "\n".join(
                f"- {name}: {equation(times(f'({value} - {mean})', part), term)}"
                for name, value, mean, part, term in zip(
                    p.readings.features, p.point, p.mean, p.axis, terms, strict=False
                )
            ),
            equation(text("score"), added(*terms), score),
        ],
        mistakes={
            "That projects the values without subtracting the mean first.": sum(
                value * part for value, part in zip(p.point, p.axis, strict=True)
            ),
            "The sign is reversed: subtract the mean from the value, not the value from the mean.": -score,
            "That is the distance from the mean, not the part of it that lies along the axis.": math.hypot(
                *centred
            ),
        },
    )


# What the matrix holds, and what its rows and columns stand for.
_MATRICES = (
    "A table of ratings has {rows} users as rows and {columns} films as columns.",
    "A greyscale image is a matrix of {rows} by {columns} pixels.",
    "A matrix counts how often each of {columns} words occurs in each of {rows} documents.",
    "A matrix holds the readings of {columns} sensors on each of {rows} days.",
)


@dataclass(frozen=True, slots=True)
class Truncation:
    rows: int
    columns: int
    rank: int
    # Whether the rank is stated as a share of the singular values.
    as_share: bool = False

    @property
    def given(self) -> Json:
        return {"rows": self.rows, "columns": self.columns, "rank": self.rank}

    def present(self, rng: Random) -> str:
        matrix = rng.choice(_MATRICES).format(rows=plain(self.rows), columns=plain(self.columns))
        kept = f"the {self.rank} largest singular values"
        if self.as_share:
            share = Fraction(100 * self.rank, min(self.rows, self.columns))
            matrix += " The matrix has full rank."
            kept = f"the largest {plain(share)}% of the singular values"
        return (
            rf"{matrix} It is approximated by a truncated singular value decomposition, $U \Sigma V^\top$, "
            f"which keeps only {kept}, each with its column of $U$ and its column of $V$."
        )


def truncation(rng: Random, level: Level) -> Truncation:
    """Easy is small, medium is in the hundreds, and hard leaves the rank to be worked out."""
    if level == "easy":
        rows, columns = rng.sample(range(15, 61, 5), 2)
        return Truncation(rows, columns, rng.randint(2, 5))
    if level == "medium":
        rows, columns = rng.sample(range(120, 801, 20), 2)
        return Truncation(rows, columns, rng.randint(6, 40))
    rows, columns = rng.sample(range(200, 2001, 100), 2)
    return Truncation(rows, columns, min(rows, columns) * rng.choice((2, 4, 5, 10)) // 100, as_share=True)


@topic.calculation(
    "svd-stored-values",
    "Numbers stored by a truncated SVD",
    draws=truncation,
    answer=Count(),
    names=["singular value decomposition", "truncated SVD", "low-rank approximation"],
    ambiguous_names=["SVD"],
)
def svd_stored_values(t: Truncation) -> Solution:
    m, n, k = t.rows, t.columns, t.rank
    vectors = k * (m + n)
    available = f"The matrix has {plain(min(m, n))} singular values, as many as its shorter side. "
    return Solution(
        question=r"**How many numbers** must be stored, if only the diagonal of $\Sigma$ is kept "
        "beside the two other factors?",
        value=vectors + k,
        steps=[
            f"{available if t.as_share else ''}With {k} singular values kept, the factors hold:",
            f"- $U$: {equation(times(m, k), m * k)}\n"
            rf"- the diagonal of $\Sigma$: ${k}$"
            f"\n- $V$: {equation(times(n, k), n * k)}",
            equation(added(m * k, k, n * k), vectors + k),
        ],
        mistakes={
            "That forgets the singular values themselves.": vectors,
            r"That stores all of $\Sigma$, including the zeros off its diagonal.": vectors + k**2,
            "That is the size of the original matrix.": m * n,
        },
    )
