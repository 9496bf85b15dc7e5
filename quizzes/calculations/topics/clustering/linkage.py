"""How far apart two clusters are, by each rule of agglomerative clustering."""

from fractions import Fraction
from itertools import product

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.coordinates import Position, mean_point, squared_distance, written
from quizzes.calculations.solution import Number, Solution, as_fraction
from quizzes.calculations.topics.clustering.clusters import TwoClusters, distance, squared_error, two_clusters
from quizzes.calculations.topics.clustering.registry import HIERARCHICAL, topic
from quizzes.calculations.writing import added, equation, frac, plain, table, tex, text, times

_DISTANCE = Real(decimals=2, lowest=0)
_SINGLE = "That is single linkage: the distance of the closest pair."
_COMPLETE = "That is complete linkage: the distance of the farthest pair."
_AVERAGE = "That is average linkage: the mean distance over all pairs."
_CENTROID = "That is centroid linkage: the distance between the clusters' means."
_LINKAGE = ("linkage criterion", "linkage method")


def _distances(clusters: TwoClusters) -> list[Number]:
    return [distance(p, q) for p, q in product(clusters.a, clusters.b)]


def _mean(distances: list[Number]) -> Number:
    return sum(distances, Fraction()) / len(distances)


def _between_centroids(clusters: TwoClusters) -> Number:
    return distance(mean_point(clusters.a), mean_point(clusters.b))


def _pair_table(clusters: TwoClusters) -> str:
    rows = ((written(p), *(distance(p, q) for q in clusters.b)) for p in clusters.a)
    return table(["A to B", *map(written, clusters.b)], rows)


def _distance_working(p: Position, q: Position) -> str:
    if len(p) == 1:
        return equation("d", f"{tex(max(p[0], q[0]))} - {tex(min(p[0], q[0]))}", distance(p, q))
    squares = added(*(f"{tex(max(u, v) - min(u, v))}^2" for u, v in zip(p, q, strict=True)))
    return equation("d", rf"\sqrt{{{squares}}}", distance(p, q))


def _question(linkage: str) -> str:
    return f"What is the distance between A and B under **{linkage} linkage**?"


@topic.calculation(
    "single-linkage",
    "Single linkage",
    draws=two_clusters,
    answer=_DISTANCE,
    names=[*HIERARCHICAL, "single-linkage clustering", "single linkage method"],
    ambiguous_names=[*_LINKAGE, "single linkage", "single link"],
)
def single_linkage(clusters: TwoClusters) -> Solution:
    distances = _distances(clusters)
    p, q = min(product(clusters.a, clusters.b), key=lambda pair: squared_distance(*pair))
    return Solution(
        question=_question("single"),
        value=min(distances),
        steps=[
            "Single linkage takes the closest pair, with one point from each cluster.",
            _pair_table(clusters),
            f"The closest are {written(p)} and {written(q)}.",
            _distance_working(p, q),
        ],
        mistakes={_COMPLETE: max(distances), _AVERAGE: _mean(distances)},
        droppable_mistakes={_CENTROID: _between_centroids(clusters)},
    )


@topic.calculation(
    "complete-linkage",
    "Complete linkage",
    draws=two_clusters,
    answer=_DISTANCE,
    names=[*HIERARCHICAL, "complete-linkage clustering", "complete linkage method"],
    ambiguous_names=[*_LINKAGE, "complete linkage", "complete link"],
)
def complete_linkage(clusters: TwoClusters) -> Solution:
    distances = _distances(clusters)
    p, q = max(product(clusters.a, clusters.b), key=lambda pair: squared_distance(*pair))
    return Solution(
        question=_question("complete"),
        value=max(distances),
        steps=[
            "Complete linkage takes the farthest pair, with one point from each cluster.",
            _pair_table(clusters),
            f"The farthest are {written(p)} and {written(q)}.",
            _distance_working(p, q),
        ],
        mistakes={
            _SINGLE: min(distances),
            _AVERAGE: _mean(distances),
            "That adds the distances of all pairs. Complete linkage takes only the largest.": sum(distances),
        },
        droppable_mistakes={_CENTROID: _between_centroids(clusters)},
    )


@topic.calculation(
    "average-linkage",
    "Average linkage",
    draws=two_clusters,
    answer=_DISTANCE,
    names=[*HIERARCHICAL, "average linkage", "average-linkage clustering"],
    ambiguous_names=[*_LINKAGE, "average link"],
)
def average_linkage(clusters: TwoClusters) -> Solution:
    distances = _distances(clusters)
    total, pairs = sum(distances, Fraction()), len(distances)
    return Solution(
        question=f"{_question('average')} Count only the pairs with one point in each cluster.",
        value=_mean(distances),
        steps=[
            f"Average linkage takes the mean distance of the {len(clusters.a)} × {len(clusters.b)} "
            f"= {pairs} pairs.",
            _pair_table(clusters),
            equation(text("sum"), total),
            equation("d", frac(total, pairs), _mean(distances)),
        ],
        mistakes={
            f"That divides by the {len(clusters.points)} points. Divide by the {pairs} pairs.": total
            / len(clusters.points),
            "That averages only the closest and the farthest pair. Every pair counts.": _mean(
                [min(distances), max(distances)]
            ),
            _SINGLE: min(distances),
        },
        droppable_mistakes={_COMPLETE: max(distances), _CENTROID: _between_centroids(clusters)},
        also_right=[_mean([round_to(each, places) for each in distances]) for places in (2, 3)],
    )


@topic.calculation(
    "centroid-linkage",
    "Centroid linkage",
    draws=two_clusters,
    answer=_DISTANCE,
    names=["centroid linkage", "centroid-linkage clustering", "centroid similarity"],
    ambiguous_names=_LINKAGE,
)
def centroid_linkage(clusters: TwoClusters) -> Solution:
    a, b = mean_point(clusters.a), mean_point(clusters.b)
    distances = _distances(clusters)
    return Solution(
        question=f"{_question('centroid')} Give the distance itself, not its square.",
        value=distance(a, b),
        steps=[
            clusters.centroid_working(),
            "Centroid linkage is the distance between them.",
            _distance_working(a, b),
        ],
        mistakes={
            _SINGLE: min(distances),
            "That is the squared distance between the centroids.": squared_distance(a, b),
        },
        droppable_mistakes={
            "That compares the clusters' sums. Divide each by its number of points first.": distance(
                [value * len(clusters.a) for value in a], [value * len(clusters.b) for value in b]
            ),
            _COMPLETE: max(distances),
            _AVERAGE: _mean(distances),
        },
    )


@topic.calculation(
    "ward-merge-cost",
    "Ward's merge cost",
    draws=two_clusters,
    answer=Real(decimals=1, lowest=0),
    names=["Ward's method", "Ward method", "Ward's linkage", "Ward linkage", "Ward's criterion"],
)
def ward_merge_cost(clusters: TwoClusters) -> Solution:
    points = clusters.points
    centre = mean_point(points)
    a, b, merged = squared_error(clusters.a), squared_error(clusters.b), squared_error(points)
    gap = squared_distance(mean_point(clusters.a), mean_point(clusters.b))
    size_factor = Fraction(len(clusters.a) * len(clusters.b), len(points))
    return Solution(
        question="Under **Ward's method**, by how much does the total within-cluster sum of squared errors "
        "(SSE) rise if A and B merge? Give the rise itself, not a dendrogram height.",
        value=merged - a - b,
        steps=[
            clusters.centroid_working(),
            clusters.error_working(),
            f"So the SSE is {plain(a)} in A and {plain(b)} in B. The merged cluster has its centroid at "
            f"{written(centre)}, and its SSE adds up the squared distances "
            f"of all {len(points)} points from there.",
            equation(text("merged SSE"), merged),
            equation(text("rise"), f"{tex(merged)} - {tex(a)} - {tex(b)}", merged - a - b),
            "A shorter way multiplies the squared distance between the centroids by "
            "$n_A n_B / (n_A + n_B)$, from the clusters' sizes.",
            equation(times(frac(len(clusters.a) * len(clusters.b), len(points)), gap), size_factor * gap),
        ],
        mistakes={
            "That is the SSE of the merged cluster. Subtract the SSE that A and B had already.": merged,
            "That subtracts one cluster's SSE from the other's. Subtract both from the merged SSE.": abs(
                a - b
            ),
            "That is the squared distance between the centroids, which ignores the clusters' sizes.": gap,
        },
        droppable_mistakes={"That is the SSE before the merge.": a + b},
        also_right=[
            round_to(size_factor, 2) * gap,
            *(_error_from_rounded_centre(clusters, places) - a - b for places in (1, 2, 3)),
        ],
    )


def _error_from_rounded_centre(clusters: TwoClusters, places: int) -> Fraction:
    centre = [round_to(value, places) for value in mean_point(clusters.points)]
    return as_fraction(sum(round_to(squared_distance(point, centre), 2) for point in clusters.points))
