"""The topic that this package's calculations join."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Dimensionality reduction and association rules",
    cues=[
        *("principal component analysis", "first principal component", "most variance", "maximum variance"),
        *("dimensionality", "eigenvalue", "eigenvector", "singular value"),
        # Not "association rule" alone: a club has those too.
        *("an association rule", "in association rules", "association rule mining", "bought together"),
        *("market basket", "itemset", "item set", "Apriori"),
        *("support and confidence", "transactions that contain", "transactions containing"),
    ],
)
