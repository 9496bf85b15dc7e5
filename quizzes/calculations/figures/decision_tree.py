"""A small binary decision tree, with a test in each inner node and class counts in each leaf."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from quizzes.calculations.figures.drawing import WIDTH, Drawing, Point

_MARGIN, _ROW, _LINE, _PADDING = 4, 68, 17, 5
_TEST_WIDTH, _TEST_HEIGHT, _WIDEST_LEAF = 124, 28, 104

Leaf = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Fork:
    test: str
    yes: "Fork | Leaf"
    no: "Fork | Leaf"


def decision_tree(root: Fork) -> str:
    """Four leaves fit if class names have up to seven letters, and three if they have nine."""
    leaves = list(_leaves(root))
    column = WIDTH / len(leaves)
    leaf_width, leaf_height = min(column - _MARGIN, _WIDEST_LEAF), len(leaves[0][1]) * _LINE + 2 * _PADDING
    drawing = Drawing(2 * _MARGIN + max(len(path) for path, _ in leaves) * _ROW + leaf_height)
    centres = (column * (place + 0.5) for place in range(len(leaves)))

    def draw(node: Fork | Leaf, top: float) -> Point:
        """Returns the middle of the node's upper edge."""
        if not isinstance(node, Fork):
            x = next(centres)
            drawing.box((x - leaf_width / 2, top), leaf_width, leaf_height, "first")
            for line, (name, count) in enumerate(node.items()):
                y = top + _PADDING + (line + 0.5) * _LINE
                drawing.text((x, y), f"{name} {count}")
            return x, top
        ends = draw(node.yes, top + _ROW), draw(node.no, top + _ROW)
        x, bottom = (ends[0][0] + ends[1][0]) / 2, top + _TEST_HEIGHT
        for end, label in zip(ends, ("yes", "no"), strict=True):
            fork = (bottom + end[1]) / 2 - 8
            drawing.line([(x, bottom), (x, fork), (end[0], fork), end])
            drawing.text((end[0] + 5, fork + 14), label, anchor="start")
        drawing.box((x - _TEST_WIDTH / 2, top), _TEST_WIDTH, _TEST_HEIGHT)
        drawing.text((x, top + _TEST_HEIGHT / 2), node.test)
        return x, top

    draw(root, _MARGIN)
    sentences = (
        f"{', then '.join(path)}: {', '.join(f'{name} {count}' for name, count in leaf.items())}."
        for path, leaf in leaves
    )
    return drawing.markdown(f"A decision tree, leaf by leaf. {' '.join(sentences)}")


def _leaves(node: Fork | Leaf, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Leaf]]:
    """From left to right, each with the answers that lead to it."""
    if isinstance(node, Fork):
        yield from _leaves(node.yes, (*path, f"Yes to “{node.test}”"))
        yield from _leaves(node.no, (*path, f"No to “{node.test}”"))
    else:
        yield path, node
