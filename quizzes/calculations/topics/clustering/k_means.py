"""Centroids, one round of k-means, and the error that it lowers."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import median

from quizzes.calculations.answers import Real
from quizzes.calculations.data.coordinates import (
    Coordinates,
    all_written,
    as_lists,
    mean_point,
    scattered,
    squared_distance,
    written,
)
from quizzes.calculations.figures.scatter import Group, scatter
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.clustering.clusters import (
    SETTINGS,
    Setting,
    TwoClusters,
    distance,
    squared_error,
    two_clusters,
)
from quizzes.calculations.topics.clustering.registry import K_MEANS, topic
from quizzes.calculations.writing import added, equation, frac, table, text
from quizzes.kinds.values import Json

# Features, points and centroids.
_SHAPES: dict[Level, tuple[int, int, int]] = {"easy": (1, 6, 2), "medium": (2, 6, 2), "hard": (2, 8, 3)}
_DIRECTIONS = ("horizontal", "vertical")


@topic.calculation(
    "centroid",
    "Centroid of a cluster",
    draws=two_clusters,
    answer=Real(decimals=1, lowest=0),
    names=[*K_MEANS, "cluster centroid"],
    ambiguous_names=["centroid", "cluster centre", "cluster center"],
)
def centroid(clusters: TwoClusters) -> Solution:
    values = [point[0] for point in clusters.a]
    mean = mean_point(clusters.a)[0]
    asked = "" if clusters.on_line else f"the horizontal coordinate, “{clusters.setting.axes[0]}”, of "
    return Solution(
        question=f"What is {asked}the **centroid** of cluster A?",
        value=mean,
        steps=[
            f"The centroid is the mean of the cluster's points: {all_written(clusters.a)}.",
            equation(text("mean"), frac(added(*values), len(values)), mean),
        ],
        mistakes={
            f"That is the sum. Divide it by the {len(values)} points.": sum(values),
            "That is the median. A centroid is the mean.": median(map(Fraction, values)),
        },
        droppable_mistakes={
            "That is midway between the extremes. Every point counts in the mean.": Fraction(
                min(values) + max(values), 2
            ),
            "That is the centroid of cluster B.": mean_point(clusters.b)[0],
            "That averages the points of both clusters.": mean_point(clusters.points)[0],
            "That is the centroid's vertical coordinate.": mean_point(clusters.a)[-1],
        },
    )


@dataclass(frozen=True, slots=True)
class Round:
    points: Sequence[Coordinates]
    centroids: Sequence[Coordinates]
    # Which centroid is asked for, and which of its coordinates.
    asked: int
    axis: int
    setting: Setting

    @property
    def names(self) -> list[str]:
        return [f"C{number}" for number in range(1, len(self.centroids) + 1)]

    @property
    def given(self) -> Json:
        return {
            "points": as_lists(self.points),
            "centroids": as_lists(self.centroids),
            "asked": self.asked,
            "axis": self.axis,
        }

    def present(self, rng: Random) -> str:
        dimensions = len(self.points[0])
        introduction = f"{self.setting.introduction(dimensions)} It uses k-means with $k = {len(self.names)}$"
        if dimensions == 1:
            starts = ", ".join(f"{n} = {c[0]}" for n, c in zip(self.names, self.centroids, strict=True))
            return f"{introduction}.\n\n- Points: {all_written(self.points)}\n- Current centroids: {starts}"
        groups = [
            Group("Points", self.points, "circle"),
            Group("Centroids", self.centroids, "cross", self.names),
        ]
        return (
            f"{introduction} and Euclidean distance. Circles are the points, and crosses are the current "
            f"centroids.\n\n{scatter(self.setting.axes, groups)}"
        )


def k_means_round(rng: Random, level: Level) -> Round:
    dimensions, count, k = _SHAPES[level]
    drawn = scattered(rng, count + k, dimensions)
    points, centroids = sorted(drawn[:count]), sorted(drawn[count:])
    return Round(points, centroids, rng.randrange(k), rng.randrange(dimensions), rng.choice(SETTINGS))


def _owners(step: Round) -> list[int]:
    owners = []
    for point in step.points:
        squares = [squared_distance(point, centre) for centre in step.centroids]
        if squares.count(min(squares)) > 1:
            raise Degenerate("A point is equally near to two centroids.")
        owners.append(squares.index(min(squares)))
    if len(set(owners)) < len(step.centroids) or owners.count(step.asked) < 2:
        raise Degenerate("A cluster is too small.")
    return owners


@topic.calculation(
    "kmeans-step",
    "One round of k-means",
    draws=k_means_round,
    answer=Real(decimals=2, lowest=0),
    names=K_MEANS,
)
def kmeans_step(step: Round) -> Solution:
    assigned = list(zip(step.points, _owners(step), strict=True))
    own = [point for point, owner in assigned if owner == step.asked]
    rest = [point for point, owner in assigned if owner != step.asked]
    axis, name, old = step.axis, step.names[step.asked], step.centroids[step.asked]
    on_line = len(old) == 1
    measure = distance if on_line else squared_distance
    rows = (
        (written(point), *(measure(point, centre) for centre in step.centroids), step.names[owner])
        for point, owner in assigned
    )
    asked = "position" if on_line else f"{_DIRECTIONS[axis]} coordinate"
    mean = mean_point(own)[axis]
    return Solution(
        question=f"After **one round** of assigning the points and updating the centroids, "
        f"what is the {asked} of {name}?",
        value=mean,
        steps=[
            "Each point joins its nearest centroid. "
            f"The table gives the {'' if on_line else 'squared '}distances.",
            table(["Point", *step.names, "Joins"], rows),
            f"{name} moves to the mean of its {len(own)} points. Its new {asked} is:",
            equation(frac(added(*(point[axis] for point in own)), len(own)), mean),
        ],
        mistakes={
            f"That is where {name} started. It moves to the mean of its points.": old[axis],
            "That counts the old centroid as one of the points.": mean_point([*own, old])[axis],
        },
        droppable_mistakes={
            f"That averages all the points, not just those nearest to {name}.": mean_point(step.points)[axis],
            f"That is the mean of the points that do not join {name}.": mean_point(rest)[axis],
            f"That is the other coordinate of {name}.": mean_point(own)[axis - 1],
        },
    )


@topic.calculation(
    "kmeans-sse",
    "Within-cluster sum of squared errors",
    draws=two_clusters,
    answer=Real(decimals=1, lowest=0),
    names=[*K_MEANS, "within-cluster sum of squares", "within-cluster SSE", "WCSS", "elbow method"],
    ambiguous_names=["inertia"],
)
def kmeans_sse(clusters: TwoClusters) -> Solution:
    errors = squared_error(clusters.a), squared_error(clusters.b)
    total = errors[0] + errors[1]
    return Solution(
        question="What is the total **within-cluster sum of squared errors** (SSE, or inertia) "
        "of the two clusters?",
        value=total,
        steps=[
            clusters.centroid_working(),
            clusters.error_working(),
            "Add up the squared distances in A and in B.",
            equation(text("SSE"), added(*errors), total),
        ],
        mistakes={
            "That adds the distances to the centroids without squaring them.": sum(
                distance(point, mean_point(cluster))
                for cluster in (clusters.a, clusters.b)
                for point in cluster
            ),
            "That measures from the mean of all the points. Use each point's own centroid.": squared_error(
                clusters.points
            ),
            "That is the mean squared error. The sum is not divided by the number of points.": total
            / len(clusters.points),
        },
        droppable_mistakes={"That is the error of cluster A alone. Add that of cluster B.": errors[0]},
    )
