"""The topic, and the names that several of its calculations share."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Clustering",
    cues=[
        *("k-means", "unsupervised", "data point", "hierarchical clustering", "agglomerative"),
        *("clustering algorithm", "cluster analysis", "nearest cluster", "two clusters", "own cluster"),
    ],
)

K_MEANS = ("k-means", "k-means clustering", "Lloyd's algorithm")
HIERARCHICAL = (
    "hierarchical clustering",
    "agglomerative clustering",
    "agglomerative hierarchical clustering",
    "hierarchical agglomerative clustering",
)
