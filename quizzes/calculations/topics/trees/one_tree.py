"""A whole tree: what it predicts, how large it can grow, and which features it leans on."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Proportion
from quizzes.calculations.data.node import SETTINGS, Feature, Node, Setting, node_of, tree_setting
from quizzes.calculations.early_rounding import Rounder, rounded_early
from quizzes.calculations.figures.decision_tree import Fork, Leaf, decision_tree
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.trees.registry import DECISION_TREE, topic
from quizzes.calculations.writing import added, equation, frac, plain, table, tex, text, times
from quizzes.kinds.values import Json

_TESTS: dict[Level, int] = {"easy": 1, "medium": 2, "hard": 3}
_SPLITS: dict[Level, int] = {"easy": 3, "medium": 4, "hard": 5}


@dataclass(frozen=True, slots=True)
class Branching:
    feature: Feature
    threshold: int
    low: "Branching | Node"
    high: "Branching | Node"


def _figure(tree: Branching) -> Fork:
    def drawn(child: Branching | Node) -> Fork | Leaf:
        return child.by_class if isinstance(child, Node) else _figure(child)

    return Fork(tree.feature.test(tree.threshold), drawn(tree.low), drawn(tree.high))


def _as_json(tree: Branching | Node) -> Json:
    if isinstance(tree, Node):
        return tree.given
    children = {"low": _as_json(tree.low), "high": _as_json(tree.high)}
    return {"feature": tree.feature.name, "threshold": tree.threshold, **children}


def _merged(tree: Branching | Node) -> Node:
    """All the examples that pass through."""
    return tree if isinstance(tree, Node) else _merged(tree.low).merged(_merged(tree.high))


@dataclass(frozen=True, slots=True)
class NewCase:
    setting: Setting
    tree: Branching
    values: dict[Feature, int]
    asked_class: int

    @property
    def given(self) -> Json:
        values = {feature.name: value for feature, value in self.values.items()}
        return {"tree": _as_json(self.tree), "values": values, "asked_class": self.asked_class}

    def present(self, rng: Random) -> str:
        s = self.setting
        values = ", ".join(
            f"{feature.name} = {value}{feature.unit}"
            for feature, value in rng.sample(list(self.values.items()), len(self.values))
        )
        return (
            f"This decision tree {s.task}. Each leaf counts its training {s.cases} by class.\n\n"
            f"{decision_tree(_figure(self.tree))}\n\nA new {s.case} has {values}."
        )


def new_case(rng: Random, level: Level) -> NewCase:
    """Easy has one test, medium two, and hard three, with three classes."""
    setting = tree_setting(rng, 3 if level == "hard" else 2)
    features = rng.sample(setting.features, _TESTS[level])
    values: dict[Feature, int] = {}

    def branching(feature: Feature, below: list[Feature]) -> Branching:
        threshold = rng.choice(feature.thresholds)
        values[feature] = threshold + rng.choice((-1, 1)) * rng.randint(1, max(2, feature.thresholds.step))
        children: list[Branching | Node] = [branching(each, []) for each in below]
        children += [node_of(rng, setting, rng.randint(8, 45)) for _ in range(2 - len(below))]
        return Branching(feature, threshold, *rng.sample(children, 2))

    tree = branching(features[0], features[1:])
    return NewCase(setting, tree, values, rng.randrange(len(setting.classes)))


@topic.calculation(
    "leaf-class-probability",
    "Class probability at a leaf",
    draws=new_case,
    answer=Proportion(decimals=2),
    names=DECISION_TREE,
    ambiguous_names=["leaf node", "leaf", "terminal node", "CART", "classification tree"],
)
def leaf_class_probability(case: NewCase) -> Solution:
    s, asked = case.setting, case.asked_class
    path, other = [], case.tree.high
    leaf: Branching | Node = case.tree
    while isinstance(node := leaf, Branching):
        value = case.values[node.feature]
        is_low = value <= node.threshold
        outcome = f"It is {value}{node.feature.unit}, so {'yes' if is_low else 'no'}."
        path.append(f"- {node.feature.test(node.threshold)}? {outcome}")
        leaf, other = (node.low, node.high) if is_low else (node.high, node.low)
    count, root = node.counts[asked], _merged(case.tree)
    return Solution(
        question=f"What **probability** does the tree give the class “{s.classes[asked]}” for this {s.case}? "
        "Use no smoothing.",
        value=node.shares[asked],
        steps=[
            f"Follow the {s.case} down from the root.",
            "\n".join(path),
            f"The probability is the class's share of the training {s.cases} in that leaf.",
            equation("p", frac(count, added(*node.counts)), node.shares[asked]),
        ],
        mistakes={
            "That takes the wrong branch at the last test.": _merged(other).shares[asked],
            "That is the class's share of the whole training set, not of the leaf.": root.shares[asked],
            "That divides by the whole training set, not by the size of the leaf.": Fraction(
                count, root.total
            ),
        },
        droppable_mistakes={"That is the probability of not being in this class.": 1 - node.shares[asked]},
    )


@dataclass(frozen=True, slots=True)
class Limits:
    setting: Setting
    examples: int
    depth: int
    smallest_leaf: int
    # Whether the limits go by scikit-learn's names, beside one that plays no part.
    as_parameters: bool = False

    @property
    def given(self) -> Json:
        return {"examples": self.examples, "depth": self.depth, "smallest_leaf": self.smallest_leaf}

    def present(self, rng: Random) -> str:
        s = self.setting
        opening = f"A binary decision tree that {s.task} is grown on {self.examples:,} {s.cases}."
        if self.as_parameters:
            rows = [("max_depth", self.depth), ("min_samples_leaf", self.smallest_leaf), ("max_features", 3)]
            settings = table(["Setting", "Value"], rng.sample(rows, len(rows)))
            return f"{opening} It has these scikit-learn settings.\n\n{settings}"
        return (
            f"{opening} Its depth may be at most {self.depth}, "
            f"and each leaf must hold at least {self.smallest_leaf} {s.cases}."
        )


def limits(rng: Random, level: Level) -> Limits:
    """Either limit may be the tighter. Only easy divides without a remainder."""
    depth = rng.randint(3, 5) if level == "easy" else rng.randint(4, 8)
    smallest = rng.choice((5, 10, 20, 25, 50)) if level == "easy" else rng.randint(4, 30)
    room = rng.randint(2 ** (depth - 1), 3 * 2 ** (depth - 1))
    spare = 0 if level == "easy" else rng.randrange(1, smallest)
    return Limits(rng.choice(SETTINGS), room * smallest + spare, depth, smallest, level == "hard")


@topic.calculation(
    "tree-max-leaves",
    "Most leaves of a tree",
    draws=limits,
    answer=Count(lowest=2),
    names=["min_samples_leaf", "max_leaf_nodes"],
    ambiguous_names=["max_depth", "maximum depth", "tree depth", "tree size limits", "pre-pruning"],
)
def tree_max_leaves(t: Limits) -> Solution:
    by_depth, by_size = 2**t.depth, t.examples // t.smallest_leaf
    most = min(by_depth, by_size)
    return Solution(
        question="What is the **largest number of leaves** that the tree can have? The root has depth 0.",
        value=most,
        steps=[
            f"Each level can double the leaves: the depth allows {equation(f'2^{{{t.depth}}}', by_depth)}.",
            f"With {t.smallest_leaf} {t.setting.cases} in each, there are enough for "
            + equation(rf"\lfloor {tex(t.examples)}/{t.smallest_leaf} \rfloor", by_size)
            + " leaves.",
            "Both limits must hold, so the smaller one decides.",
        ],
        mistakes={
            "That is the looser of the two limits. The tree must keep both.": max(by_depth, by_size),
            "That counts all the nodes of a full tree, not only its leaves.": 2 * by_depth - 1,
        },
        droppable_mistakes={
            "That is twice the depth. The leaves double at every level.": 2 * t.depth,
            "That puts the root at depth 1, and so loses a level.": by_depth // 2,
            "That allows one level more than the depth limit does.": 2 * by_depth,
            "That rounds up, but the remainder is too small for a leaf of its own.": min(
                by_depth, -(-t.examples // t.smallest_leaf)
            ),
        },
    )


@dataclass(frozen=True, slots=True)
class Splits:
    setting: Setting
    features: tuple[str, ...]
    sizes: tuple[int, ...]
    decreases: tuple[Fraction, ...]
    asked: str

    @property
    def given(self) -> Json:
        return {
            "sizes": list(self.sizes),
            "decreases": [float(each) for each in self.decreases],
            "uses_feature": [feature == self.asked for feature in self.features],
        }

    def present(self, rng: Random) -> str:
        s = self.setting
        rows = zip(self.features, self.sizes, self.decreases, strict=True)
        return (
            f"A decision tree {s.task}. The table lists {rng.choice(('all its splits', 'every split'))}, "
            f"root first: the feature tested, the training {s.cases} that reach the node, and the decrease "
            "in Gini impurity from that node to its children.\n\n"
            + table(["Feature", s.cases.capitalize(), "Decrease"], rows)
        )


def splits(rng: Random, level: Level) -> Splits:
    """Three, four or five splits. Only hard has sizes that are not round."""
    setting, step = rng.choice(SETTINGS), 1 if level == "hard" else 10
    sizes = [100 if level == "easy" else rng.randrange(150, 401, 50)]
    for parent in range(2):
        part = rng.randrange(sizes[parent] // 40 * 10 + 10, sizes[parent] * 3 // 4 + 2, step)
        sizes += [part, sizes[parent] - part]
    count = _SPLITS[level]
    features = tuple(rng.choice(setting.features).name for _ in range(count))
    if len(set(features)) == 1:
        raise Degenerate("One feature has all the importance.")
    # Three levels of these stay below 0.5, the most that two classes have to lose.
    decreases = tuple(Fraction(rng.randint(3, 16), 100) for _ in range(count))
    return Splits(setting, features, tuple(sizes[:count]), decreases, rng.choice(features))


@topic.calculation(
    "feature-importance",
    "Feature importance in a tree",
    draws=splits,
    answer=Proportion(decimals=2),
    names=["feature importance", "Gini importance", "mean decrease in impurity"],
    ambiguous_names=["variable importance"],
)
def feature_importance(t: Splits) -> Solution:
    gains = [size * decrease for size, decrease in zip(t.sizes, t.decreases, strict=True)]
    own = [place for place, feature in enumerate(t.features) if feature == t.asked]
    earned = sum(gains[place] for place in own)

    def working(share: Rounder, term: Rounder) -> float:
        terms = [
            term(share(size / t.sizes[0]) * float(decrease))
            for size, decrease in zip(t.sizes, t.decreases, strict=True)
        ]
        return sum(terms[place] for place in own) / sum(terms)

    return Solution(
        question=f"What is the **importance** of the feature “{t.asked}”? Weight each decrease by the "
        "size of its node, and scale the importances so that they add up to 1.",
        value=earned / sum(gains),
        steps=[
            "Multiply each decrease by the size of its node.",
            "\n".join(
                f"- {feature}: {equation(times(size, decrease), gain)}"
                for feature, size, decrease, gain in zip(t.features, t.sizes, t.decreases, gains, strict=True)
            ),
            f"These add up to {plain(sum(gains))}, of which “{t.asked}” has {plain(earned)}.",
            equation(text("importance"), frac(earned, sum(gains)), earned / sum(gains)),
        ],
        mistakes={
            "That ignores the sizes of the nodes.": sum(t.decreases[place] for place in own)
            / sum(t.decreases),
            "That divides by the size of the root, so the importances would not add up to 1.": (
                earned / t.sizes[0]
            ),
        },
        droppable_mistakes={
            "That is the feature's share of the splits, whatever each achieved.": Fraction(
                len(own), len(gains)
            ),
            "That counts only the first of the feature's splits.": gains[own[0]] / sum(gains),
        },
        also_right=rounded_early(working, stages=2),
    )
