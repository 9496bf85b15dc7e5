"""How mixed a node is, and how much a split helps."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Proportion, Real
from quizzes.calculations.data.node import Node, node_of, tree_node, tree_setting
from quizzes.calculations.early_rounding import Rounder, rounded_early
from quizzes.calculations.figures.decision_tree import Fork, decision_tree
from quizzes.calculations.solution import Degenerate, Level, Number, Solution
from quizzes.calculations.topics.trees.registry import DECISION_TREE, topic
from quizzes.calculations.writing import added, equation, frac, table, tex, text, times
from quizzes.kinds.values import Json

_CHILD_SIZES: dict[Level, tuple[tuple[int, int], ...]] = {
    "easy": ((5, 20), (10, 40), (5, 15), (10, 15), (20, 30), (10, 30)),
    "medium": tuple((small, large) for small in range(6, 21) for large in range(small + 6, 41)),
    "hard": ((10, 40), (20, 30), (10, 30), (15, 25), (15, 35), (12, 28), (20, 60), (25, 75)),
}
# How far three-place working can stray by other routes: the sum of p(1 - p), or logarithms in another base.
_GINI_DRIFT = (-0.002, 0.002)
_ENTROPY_DRIFT = (-0.004, 0.004)


def _rounded_gini(node: Node, share: Rounder, term: Rounder) -> float:
    return 1 - sum(term(share(count / node.total) ** 2) for count in node.counts)


def _rounded_entropy(node: Node, share: Rounder, term: Rounder) -> float:
    shares = [share(count / node.total) for count in node.counts]
    return -sum(term(p * share(math.log2(p))) for p in shares)


def _squares(node: Node) -> str:
    return frac(added(*(f"{count}^2" for count in node.counts)), f"{node.total}^2")


def _gini_working(node: Node) -> str:
    return equation("G", f"1 - {_squares(node)}", node.gini)


def _entropy_working(node: Node) -> str:
    shares = (rf"\tfrac{{{count}}}{{{node.total}}}" for count in node.counts)
    terms = " ".join(rf"$-\,{share} \log_2 {share}$" for share in shares)
    return f"$H =$ {terms} $= {tex(node.entropy)}$"


def _shares_working(node: Node) -> list[str]:
    return [
        f"The node holds {equation(added(*node.counts), node.total)} {node.setting.cases}, "
        "so the shares are:",
        "\n".join(
            f"- {name}: {equation(f'{count}/{node.total}', Fraction(count, node.total))}"
            for name, count in node.by_class.items()
        ),
    ]


@topic.calculation(
    "gini-impurity",
    "Gini impurity",
    draws=tree_node,
    answer=Proportion(decimals=2),
    names=[*DECISION_TREE, "Gini impurity", "node impurity"],
    ambiguous_names=["Gini", "Gini index", "CART", "classification tree"],
)
def gini_impurity(node: Node) -> Solution:
    purity, largest = 1 - node.gini, max(node.shares)
    return Solution(
        question="What is the **Gini impurity** of this node?",
        value=node.gini,
        steps=[
            "Gini impurity is 1 minus the sum of the squared class shares.",
            *_shares_working(node),
            equation(r"\sum p_i^2", _squares(node), purity),
            equation(text("Gini"), r"1 - \sum p_i^2", f"1 - {tex(purity)}", node.gini),
        ],
        mistakes={
            "That is the sum of the squared shares. It still has to be subtracted from 1.": purity,
            "That is the misclassification rate: 1 minus the largest share, with nothing squared.": (
                1 - largest
            ),
        },
        droppable_mistakes={
            "That is the entropy in bits, a different measure of impurity.": node.entropy,
            "That subtracts only the largest class's squared share. Subtract every class's.": 1 - largest**2,
        },
        also_right=[
            *rounded_early(lambda share, term: _rounded_gini(node, share, term), stages=2),
            *(node.gini + drift for drift in _GINI_DRIFT),
        ],
    )


@topic.calculation(
    "entropy",
    "Entropy of a node",
    draws=tree_node,
    answer=Real(decimals=2, lowest=0.01),
    names=["node entropy", "information gain"],
    ambiguous_names=["entropy", "Shannon entropy", "information entropy", "ID3", "C4.5"],
)
def entropy(node: Node) -> Solution:
    return Solution(
        question="What is the **entropy** of this node in bits (logarithms to base 2)?",
        value=node.entropy,
        steps=[
            r"Entropy is $H = -\sum p_i \log_2 p_i$, summed over the class shares.",
            *_shares_working(node),
            _entropy_working(node),
        ],
        mistakes={
            "That uses the natural logarithm instead of base 2.": node.entropy * math.log(2),
            "That drops the minus sign. Entropy is never negative.": -node.entropy,
            "That adds the logarithms without weighting each by its share.": -sum(
                map(math.log2, node.shares)
            ),
        },
        droppable_mistakes={
            "That is the Gini impurity, a different measure.": node.gini,
            "That uses the base-10 logarithm instead of base 2.": node.entropy * math.log10(2),
        },
        also_right=[
            *rounded_early(lambda share, term: _rounded_entropy(node, share, term), stages=2),
            *(node.entropy + drift for drift in _ENTROPY_DRIFT),
        ],
        ceiling=math.log2(len(node.counts)),
    )


@dataclass(frozen=True, slots=True)
class Split:
    test: str
    left: Node
    right: Node

    @property
    def parent(self) -> Node:
        return self.left.merged(self.right)

    @property
    def given(self) -> Json:
        return {"left": list(self.left.counts), "right": list(self.right.counts)}

    def present(self, rng: Random) -> str:
        s = self.left.setting
        opening = f"A decision tree {s.task}. One node is split by the test “{self.test}”."
        counted = f"counts the training {s.cases} that go to each of its two children."
        if rng.random() < 0.5:
            figure = decision_tree(Fork(self.test, self.left.by_class, self.right.by_class))
            return f"{opening} The figure {counted}\n\n{figure}"
        rows = zip(s.classes, self.left.counts, self.right.counts, strict=True)
        return f"{opening} The table {counted}\n\n" + table(["Class", "Yes child", "No child"], rows)

    def weighted(self, left: Number, right: Number) -> Number:
        return (self.left.total * left + self.right.total * right) / (self.left.total + self.right.total)

    def weighted_working(self, left: Number, right: Number) -> str:
        total = self.parent.total
        first, second = times(frac(self.left.total, total), left), times(frac(self.right.total, total), right)
        return f"${first}$ ${{}}+ {second}$ $= {tex(self.weighted(left, right))}$"

    def nodes_working(self, working: Callable[[Node], str], *, with_parent: bool) -> str:
        nodes = [("Parent", self.parent), ("Yes child", self.left), ("No child", self.right)]
        return "\n".join(f"- {name}: {working(node)}" for name, node in nodes[0 if with_parent else 1 :])

    def rounded_early(
        self, impurity: Callable[[Node, Rounder, Rounder], float], *, as_decrease: bool
    ) -> list[float]:
        parent = self.parent

        def working(share: Rounder, term: Rounder, result: Rounder) -> float:
            after = sum(
                term(share(child.total / parent.total) * result(impurity(child, share, term)))
                for child in (self.left, self.right)
            )
            return result(impurity(parent, share, term)) - result(after) if as_decrease else after

        return rounded_early(working, stages=3, places=(2, 3))


def split(rng: Random, level: Level) -> Split:
    """Easy has two classes and round sizes, medium any sizes, and hard three classes."""
    setting = tree_setting(rng, 3 if level == "hard" else 2)
    feature = rng.choice(setting.features)
    left, right = (node_of(rng, setting, size) for size in rng.sample(rng.choice(_CHILD_SIZES[level]), 2))
    drawn = Split(feature.test(rng.choice(feature.thresholds)), left, right)
    if drawn.parent.gini - drawn.weighted(left.gini, right.gini) < 0.05:
        raise Degenerate("No tree would choose a split that gains so little.")
    return drawn


@topic.calculation(
    "split-gini",
    "Gini impurity after a split",
    draws=split,
    answer=Proportion(decimals=2),
    names=["Gini impurity", "weighted Gini impurity", "CART cost function"],
    ambiguous_names=["Gini index", "CART", "splitting criterion"],
)
def split_gini(s: Split) -> Solution:
    left, right = s.left.gini, s.right.gini
    after = s.weighted(left, right)
    return Solution(
        question="What is the **Gini impurity after the split**, with the children weighted by their sizes?",
        value=after,
        steps=[
            "A node's Gini impurity $G$ is 1 minus the sum of its squared class shares.",
            s.nodes_working(_gini_working, with_parent=False),
            f"Weight each child by its share of the {s.parent.total} {s.left.setting.cases}.",
            s.weighted_working(left, right),
        ],
        mistakes={
            "That is the plain mean of the two children. The larger child must count more.": (left + right)
            / 2,
            "That adds the two children's impurities without weighting them.": left + right,
        },
        droppable_mistakes={
            "That is the decrease in impurity, not the impurity that remains.": s.parent.gini - after,
            "That is the impurity of the parent, before the split.": s.parent.gini,
            "That gives each child the other child's weight.": s.weighted(right, left),
        },
        also_right=[
            *s.rounded_early(_rounded_gini, as_decrease=False),
            *(after + drift for drift in _GINI_DRIFT),
        ],
    )


@topic.calculation(
    "gini-decrease",
    "Decrease in Gini impurity",
    draws=split,
    answer=Real(decimals=2, lowest=0.01, highest=0.66),
    names=["Gini impurity", "Gini gain", "Gini decrease", "mean decrease in impurity"],
    ambiguous_names=["impurity decrease", "impurity reduction", "CART", "splitting criterion"],
)
def gini_decrease(s: Split) -> Solution:
    before, left, right = s.parent.gini, s.left.gini, s.right.gini
    after = s.weighted(left, right)
    return Solution(
        question="By how much does the split **decrease the Gini impurity**? "
        "Weight the children by their sizes, and give the plain difference, not a percentage.",
        value=before - after,
        steps=[
            "A node's Gini impurity $G$ is 1 minus the sum of its squared class shares. "
            "The parent holds both children's counts.",
            s.nodes_working(_gini_working, with_parent=True),
            f"After the split: {s.weighted_working(left, right)}",
            equation(text("decrease"), f"{tex(before)} - {tex(after)}", before - after),
        ],
        mistakes={
            "That takes the plain mean of the two children. The larger child must count more.": (
                before - (left + right) / 2
            ),
            "That is the impurity that remains. It still has to be subtracted from the parent's.": after,
        },
        droppable_mistakes={
            "That subtracts both children's impurities without weighting them.": before - left - right,
            "That is the impurity of the parent, before the split.": before,
        },
        also_right=[
            *s.rounded_early(_rounded_gini, as_decrease=True),
            *(before - after + drift for drift in _GINI_DRIFT),
        ],
    )


@topic.calculation(
    "information-gain",
    "Information gain",
    draws=split,
    answer=Real(decimals=2, lowest=0.01, highest=1),
    names=["information gain"],
    ambiguous_names=["entropy", "ID3", "C4.5"],
)
def information_gain(s: Split) -> Solution:
    before, left, right = s.parent.entropy, s.left.entropy, s.right.entropy
    after = s.weighted(left, right)
    gain = before - after
    return Solution(
        question="What is the **information gain** of the split: its decrease in entropy, in bits "
        "(logarithms to base 2)?",
        value=gain,
        steps=[
            r"A node's entropy is $H = -\sum p_i \log_2 p_i$. The parent holds both children's counts.",
            s.nodes_working(_entropy_working, with_parent=True),
            f"After the split, with the children weighted by size: {s.weighted_working(left, right)}",
            equation(text("gain"), f"{tex(before)} - {tex(after)}", gain),
        ],
        mistakes={
            "That is the entropy that remains. It still has to be subtracted from the parent's.": after,
            "That uses the natural logarithm instead of base 2.": gain * math.log(2),
        },
        droppable_mistakes={
            "That takes the plain mean of the two children. The larger child must count more.": (
                before - (left + right) / 2
            ),
            "That is the entropy of the parent, before the split.": before,
            "That is the decrease in Gini impurity, not in entropy.": (
                s.parent.gini - s.weighted(s.left.gini, s.right.gini)
            ),
        },
        also_right=[
            *s.rounded_early(_rounded_entropy, as_decrease=True),
            *(gain + drift for drift in _ENTROPY_DRIFT),
        ],
    )
