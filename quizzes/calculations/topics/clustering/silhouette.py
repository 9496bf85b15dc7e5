"""How well one point fits its cluster."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.clustering.clusters import SETTINGS, Setting
from quizzes.calculations.topics.clustering.registry import topic
from quizzes.calculations.writing import added, equation, frac, table, tex
from quizzes.kinds.values import Json

_NAMES = "ABC"


@dataclass(frozen=True, slots=True)
class MeanDistances:
    # From one point to the rest of its own cluster, then to each other cluster.
    means: Sequence[Fraction]
    setting: Setting

    @property
    def given(self) -> Json:
        return {"mean_distances": [float(mean) for mean in self.means]}

    def present(self, rng: Random) -> str:
        s = self.setting
        names = ["The rest of A", *(f"Cluster {name}" for name in _NAMES[1 : len(self.means)])]
        return (
            f"{s.task}. One {s.case} is in cluster A. The table gives the mean distance from this {s.case} "
            f"to the members of each cluster.\n\n"
            + table(["To", "Mean distance"], zip(names, self.means, strict=True))
        )

    def working(self) -> list[str]:
        return []


@dataclass(frozen=True, slots=True)
class PlacedPoint:
    # The point is one of the first cluster's.
    point: int
    clusters: Sequence[Sequence[int]]
    setting: Setting

    @property
    def distances(self) -> list[list[int]]:
        return [[abs(v - self.point) for v in cluster if v != self.point] for cluster in self.clusters]

    @property
    def means(self) -> list[Fraction]:
        return [Fraction(sum(each), len(each)) for each in self.distances]

    @property
    def given(self) -> Json:
        return {"point": self.point, "clusters": [list(cluster) for cluster in self.clusters]}

    def present(self, rng: Random) -> str:
        clusters = "\n".join(
            f"- Cluster {name}: {', '.join(map(str, cluster))}"
            for name, cluster in zip(_NAMES, self.clusters, strict=False)
        )
        return (
            f"{self.setting.introduction(1)}\n\n{clusters}\n\n"
            f"Take the {self.setting.case} whose value is {self.point}. "
            "A point is left out of the mean distance to its own cluster."
        )

    def working(self) -> list[str]:
        means = (
            f"- {name}: {equation(frac(added(*distances), len(distances)), mean)}"
            for name, distances, mean in zip(_NAMES, self.distances, self.means, strict=False)
        )
        return [
            f"The mean distances from {self.point} to the other points of each cluster are:",
            "\n".join(means),
        ]


def clustered_point(rng: Random, level: Level) -> MeanDistances | PlacedPoint:
    setting = rng.choice(SETTINGS)
    # Some points fit badly, or the key would always be the positive one of two mirrored options.
    is_misplaced = rng.random() < 0.4
    if level == "easy":
        within = Fraction(rng.randint(50, 99) if is_misplaced else rng.randint(8, 50), 10)
        return MeanDistances([within, *(Fraction(n, 10) for n in rng.sample(range(20, 99), 2))], setting)
    sizes = (3, rng.randint(2, 3)) if level == "medium" else (4, rng.randint(2, 3), 2)
    starts = [1 + 14 * place for place in range(len(sizes))]
    rng.shuffle(starts)
    clusters = [
        sorted(rng.sample(range(start, start + 13), size)) for start, size in zip(starts, sizes, strict=True)
    ]
    point = clusters[0].pop(rng.randrange(sizes[0]))
    if is_misplaced:
        neighbour = min(clusters[1:], key=lambda cluster: abs(cluster[0] - point))
        taken = {value for cluster in clusters for value in cluster}
        point = rng.choice([value for value in range(neighbour[0], neighbour[-1] + 2) if value not in taken])
    return PlacedPoint(point, [sorted([point, *clusters[0]]), *clusters[1:]], setting)


def _coefficient(a: Fraction, b: Fraction) -> Fraction:
    return (b - a) / max(a, b)


@topic.calculation(
    "silhouette",
    "Silhouette coefficient",
    draws=clustered_point,
    answer=Real(decimals=2, lowest=-1, highest=1),
    names=[f"silhouette {word}" for word in ("coefficient", "score", "analysis", "width", "index", "method")],
    ambiguous_names=["silhouette"],
)
def silhouette(case: MeanDistances | PlacedPoint) -> Solution:
    a, *others = case.means
    if len(set(others)) < len(others):
        raise Degenerate("Two clusters are equally near.")
    b = min(others)
    value = _coefficient(a, b)
    slips = {
        "That divides by the smaller of $a$ and $b$. Divide by the larger.": (b - a) / min(a, b),
        "That is $b - a$. It still has to be divided by the larger of the two.": b - a,
        "That takes $b$ from the farthest cluster. Use the nearest other one.": _coefficient(a, max(others)),
    }
    if isinstance(case, PlacedPoint):
        size = len(case.clusters[0])
        slips["That counts the point itself in $a$. Average over the other points only."] = _coefficient(
            a * (size - 1) / size, b
        )
    return Solution(
        question=f"What is this {case.setting.case}'s **silhouette coefficient**, "
        "measured against the other cluster that is nearest to it on average?",
        value=value,
        steps=[
            *case.working(),
            f"The mean distance within its own cluster is {equation('a', a)}, and "
            f"that to the nearest other cluster, {_NAMES[1 + others.index(b)]}, is {equation('b', b)}.",
            equation("s", frac("b - a", r"\max(a, b)"), frac(f"{tex(b)} - {tex(a)}", max(a, b)), value),
        ],
        mistakes={
            "The sign is reversed. Subtract the distance within the cluster from the other: $b - a$.": -value,
            "That divides by $a + b$. Divide by the larger of the two.": (b - a) / (a + b),
        },
        droppable_mistakes=slips,
        also_right=[_coefficient(round_to(a, places), round_to(b, places)) for places in (1, 2, 3)],
    )
