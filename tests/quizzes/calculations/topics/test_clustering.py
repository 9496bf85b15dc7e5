import math
from base64 import b64decode
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from scipy import stats
from scipy.cluster import hierarchy, vq
from scipy.spatial.distance import cdist, pdist
from sklearn.metrics import silhouette_samples

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.figures.dendrogram import Merge, dendrogram
from quizzes.calculations.figures.scatter import Group, scatter
from quizzes.calculations.topics.clustering import topic
from quizzes.calculations.topics.clustering.clusters import SETTINGS, TwoClusters
from quizzes.calculations.topics.clustering.silhouette import PlacedPoint
from quizzes.markup import FIGURE
from tests.quizzes.calculations.oracles import oracle_test


def one_round(points, centroids, asked, axis):
    moved, _ = vq.kmeans2(np.array(points, float), np.array(centroids, float), iter=1, minit="matrix")
    return moved[asked, axis]


def error_from_pairs(points):
    """Needs no centroid."""
    return pdist(points, "sqeuclidean").sum() / len(points)


def silhouette(mean_distances=None, point=None, clusters=None):
    if mean_distances:
        # The point, one more in its cluster, and one for each other cluster.
        values, labels, place = [0, *mean_distances], [0, *range(len(mean_distances))], 0
    else:
        values = [value for cluster in clusters for value in cluster]
        labels = [label for label, cluster in enumerate(clusters) for _ in cluster]
        place = values.index(point)
    return silhouette_samples(np.abs(np.subtract.outer(values, values)), labels, metric="precomputed")[place]


def clusters_after_cut(merges, cut):
    sizes = [1] * (len(merges) + 1)
    for left, right, _ in merges:
        sizes.append(sizes[left] + sizes[right])
    linkage = np.column_stack([merges, sizes[len(merges) + 1 :]]).astype(float)
    return hierarchy.fcluster(linkage, cut, "distance").max()


def responsibility(weights, densities):
    # Gaussians that have these densities at 0.
    deviations = 1 / (np.array(densities) * math.sqrt(2 * math.pi))
    return np.average(np.eye(len(weights))[0], weights=weights * stats.norm.pdf(0, 0, deviations))


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "centroid": lambda a, b: np.mean(a, axis=0)[0],
        "kmeans-step": one_round,
        "kmeans-sse": lambda a, b: error_from_pairs(a) + error_from_pairs(b),
        "silhouette": silhouette,
        "single-linkage": lambda a, b: cdist(a, b).min(),
        "complete-linkage": lambda a, b: cdist(a, b).max(),
        "average-linkage": lambda a, b: cdist(a, b).mean(),
        "centroid-linkage": lambda a, b: math.dist(np.mean(a, axis=0), np.mean(b, axis=0)),
        "ward-merge-cost": lambda a, b: error_from_pairs(a + b) - error_from_pairs(a) - error_from_pairs(b),
        "dendrogram-cluster-count": clusters_after_cut,
        "mixture-responsibility": responsibility,
    },
)


def ask(id, data):
    return CALCULATIONS[id].ask(data, Random(0), "numeric", "hard")


@pytest.mark.parametrize("method", ["single", "complete", "average", "centroid", "ward"])
def test_a_linkage_is_the_height_of_scipys_last_merge(method):
    clusters = TwoClusters([(1, 1), (1, 4), (4, 1)], [(7, 8), (9, 9)], SETTINGS[0])
    height = hierarchy.linkage(clusters.points, method)[-1, 2]
    id, expected = ("ward-merge-cost", height**2 / 2) if method == "ward" else (f"{method}-linkage", height)
    assert float(ask(id, clusters).answer) == pytest.approx(expected)


def test_a_point_nearer_to_another_cluster_has_a_negative_silhouette():
    # a = (9 + 7) / 2 = 8 and b = (4 + 6) / 2 = 5.
    case = PlacedPoint(10, [[1, 3, 10], [14, 16], [30, 32]], SETTINGS[0])
    assert CALCULATIONS["silhouette"].solve(case).value == Fraction(-3, 8)


def test_a_scatter_plot_in_words_gives_every_point():
    figure = scatter(
        ("x", "y"), [Group("Points", [(1, 2), (3, 4)], "circle"), Group("Means", [(5, 6)], "cross", ["C1"])]
    )
    assert FIGURE.match(figure)[1] == "Scatter plot of (x, y). Points: (1, 2), (3, 4). Means: C1 at (5, 6)."


def test_a_dendrogram_gives_every_merge_in_words_and_draws_a_cut_only_if_asked():
    merges = [Merge(1, 2, 1), Merge(0, 3, 4)]
    plain, cut = (FIGURE.match(dendrogram(merges, range(6), height)) for height in (None, 2))
    assert plain[1].endswith("B joins C at height 1. A joins BC at height 4.")
    assert [b"dasharray" in b64decode(each[2].partition(",")[2]) for each in (plain, cut)] == [False, True]


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("Complete linkage", "Genes so close together that they are always inherited as one."),
        ("Centroid", "Where the medians of a triangle meet."),
        ("Inertia", "A body's resistance to a change in its motion."),
        ("Silhouette", "A portrait cut from black paper."),
        ("Dendrogram", "A diagram of how species are related."),
    ],
)
def test_other_subjects_bring_in_nothing(name, card):
    assert calculations_for([name], f"{name}\n{card}") == []
