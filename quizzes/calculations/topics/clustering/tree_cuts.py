"""Reading clusters off a dendrogram."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from quizzes.calculations.answers import Count
from quizzes.calculations.figures.dendrogram import Merge, dendrogram
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.clustering.registry import HIERARCHICAL, topic
from quizzes.calculations.writing import equation, text
from quizzes.kinds.values import Json

_CLUSTERED = (
    "tissue samples by the activity of their genes",
    "shops by what they sell",
    "news stories by the words that they use",
    "cities by their weather",
    "songs by their sound",
)
# Leaves, and grid lines above zero.
_SHAPES: dict[Level, tuple[int, int]] = {"easy": (8, 10), "medium": (10, 12), "hard": (12, 14)}


@dataclass(frozen=True, slots=True)
class CutTree:
    merges: Sequence[Merge]
    cut: int
    ticks: range
    shows_cut: bool = False

    @property
    def given(self) -> Json:
        return {"merges": [list(merge) for merge in self.merges], "cut": self.cut}

    def present(self, rng: Random) -> str:
        figure = dendrogram(self.merges, self.ticks, self.cut if self.shows_cut else None)
        return (
            f"Hierarchical clustering groups {rng.choice(_CLUSTERED)}, and gives this dendrogram.\n\n{figure}"
        )


def cut_tree(rng: Random, level: Level) -> CutTree:
    leaves, lines = _SHAPES[level]
    step = 1 if level == "easy" else rng.choice((2, 5, 10))
    ticks = range(0, lines * step + 1, step)
    heights = sorted(rng.sample(ticks[1:], leaves))
    cut = heights.pop(rng.randint(2, leaves - 3))
    # Only neighbours merge, so that no branches cross.
    row, merges = list(range(leaves)), []
    for number, height in enumerate(heights, leaves):
        place = rng.randrange(len(row) - 1)
        merges.append(Merge(row[place], row[place + 1], height))
        row[place : place + 2] = [number]
    return CutTree(merges, cut, ticks, shows_cut=level == "easy")


@topic.calculation(
    "dendrogram-cluster-count",
    "Clusters in a cut dendrogram",
    draws=cut_tree,
    answer=Count(),
    names=[*HIERARCHICAL, "divisive clustering"],
    ambiguous_names=["dendrogram"],
)
def dendrogram_cluster_count(tree: CutTree) -> Solution:
    above = [merge.height for merge in tree.merges if merge.height > tree.cut]
    leaves = len(tree.merges) + 1
    return Solution(
        question=f"How many **clusters** are there if the tree is cut at height {tree.cut}? "
        "A leaf on its own counts as a cluster.",
        value=len(above) + 1,
        steps=[
            f"The cut undoes the {len(above)} merges above it, at heights {', '.join(map(str, above))}. "
            "The whole tree is one cluster, and each merge that is undone adds another.",
            equation(text("clusters"), f"1 + {len(above)}", len(above) + 1),
            f"To check, count the vertical lines that cross height {tree.cut}.",
        ],
        mistakes={
            "That is the number of merges above the cut. There is one more cluster than that.": len(above),
            "That is the number of leaves, but those that merge below the cut share a cluster.": leaves,
        },
        droppable_mistakes={
            "That counts the merges below the cut, not the clusters that they leave.": leaves - 1 - len(above)
        },
        ceiling=leaves,
    )
