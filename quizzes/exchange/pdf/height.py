"""A generous guess at how tall a text is. Typst could measure it, at three times the time and memory."""

from collections.abc import Iterable
from math import ceil

from quizzes.exchange.pdf.math_tree import Node

_CHARACTERS_IN_A_LINE = 80
_LINES_OF_A_PICTURE = 17


def lines_in(blocks: Iterable[Node], share_of_width: float = 1) -> float:
    return sum(_block(node, share_of_width) for node in blocks)


def _block(node: Node, share: float) -> float:
    match node:
        case ["paragraph", line, _]:
            return _line(line, share) + 0.2
        case ["list", items, _]:
            return sum(max(1, lines_in(item, share * 0.9)) for item in items)
        case ["code", text]:
            return 1 + sum(_line([["code", line]], share * 0.75) for line in text.split("\n"))
        case ["table", rows, *_]:
            return sum(0.3 + max(_line(cell, share / len(row)) for cell in row) for row in rows)
        case ["equation", formula]:
            return 1 + _line([["math", formula]], share)
    return _LINES_OF_A_PICTURE


def _line(nodes: list[Node], share: float) -> float:
    # A script with wide characters also takes more bytes for each.
    characters, extra = 0, 0.0
    for kind, *rest in nodes:
        if kind == "math":
            written = str(rest)
            characters += 2 * written.count("[")
            extra += 0.5 * written.count("'fraction'") + written.count("'body'")
        elif kind in ("words", "code"):
            characters += len(rest[0].encode())
        else:
            extra += _LINES_OF_A_PICTURE if kind == "picture" else 1
    return max(1, ceil(characters / (_CHARACTERS_IN_A_LINE * share))) + extra
