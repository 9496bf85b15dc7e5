"""Decision trees and ensembles."""

import math

from quizzes.calculations.answers import Proportion, round_to
from quizzes.calculations.data.node import Node, tree_node
from quizzes.calculations.solution import Solution
from quizzes.calculations.topic import Topic
from quizzes.calculations.writing import added, equation, frac, tex, text

topic = Topic(
    "Decision trees and ensembles",
    cues=["decision tree", "random forest", "impurity", "root node", "leaf node"],
)


@topic.calculation(
    "gini-impurity",
    "Gini impurity",
    draws=tree_node,
    answer=Proportion(decimals=2),
    names=[
        "Gini impurity",
        "node impurity",
        "decision tree",
        "classification tree",
        "DecisionTreeClassifier",
    ],
    ambiguous_names=["Gini", "Gini index", "CART"],
)
def gini_impurity(node: Node) -> Solution:
    shares = node.shares
    purity = sum(share**2 for share in shares)
    squares = added(*(f"{count}^2" for count in node.counts))
    return Solution(
        question="What is the **Gini impurity** of this node?",
        value=1 - purity,
        steps=[
            "Gini impurity is 1 minus the sum of the squared class shares. "
            f"The node holds {equation(added(*node.counts), node.total)} {node.setting.cases}, "
            "so the shares are:",
            "\n".join(
                f"- {name}: {equation(f'{count}/{node.total}', share)}"
                for name, count, share in zip(node.setting.classes, node.counts, shares, strict=True)
            ),
            equation(r"\sum p_i^2", frac(squares, f"{node.total}^2"), purity),
            equation(text("Gini"), r"1 - \sum p_i^2", f"1 - {tex(purity)}", 1 - purity),
        ],
        mistakes={
            "That is the sum of the squared shares. It still has to be subtracted from 1.": purity,
            "That is the misclassification rate: 1 minus the largest share, with nothing squared.": 1
            - max(shares),
        },
        droppable_mistakes={
            "That is the entropy in bits, a different measure of impurity.": -sum(
                p * math.log2(p) for p in shares
            ),
            "That subtracts only the largest class's squared share. Subtract every class's.": 1
            - max(shares) ** 2,
        },
        also_right=[
            1 - sum(round_to(round_to(share, share_places) ** 2, square_places) for share in shares)
            for share_places, square_places in ((2, 2), (2, 4), (3, 3), (6, 2))
        ],
    )
