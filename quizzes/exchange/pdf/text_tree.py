"""Question text as the nested lists that text.typ sets. It is parsed exactly as for a page."""

import re
import unicodedata
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lxml import etree
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from quizzes.exchange.pdf.images import Images
from quizzes.exchange.pdf.math_tree import Node, TooDeep, math_tree
from quizzes.markup import FIGURE, tokens_of
from quizzes.tex import mathml_of

_GAP = re.compile(r"(_{3,}(?:\(\d+\)_{3,})?)")
_LONG_WORD = re.compile(r"[!-~]{24}(?=[!-~]{8})")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MAX_LIST_DEPTH = 6


def printable(text: str) -> str:
    """With a place to break in any word that could run off the page."""
    return _LONG_WORD.sub("\\g<0>\u200b", _UNPRINTABLE.sub("", text))


class TextTrees:
    """Remembers each text, since versions share most of theirs, and the formulas that it could not set."""

    def __init__(self, images: Images) -> None:
        self.unset_formulas: set[str] = set()
        self._images = images
        self._known: dict[str, list[Node]] = {}

    def __call__(self, text: str) -> list[Node]:
        if text not in self._known:
            before, *rest = FIGURE.split(_UNPRINTABLE.sub("", text))
            nodes = self._markdown(before)
            for words, address, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
                nodes += [self._figure(words, address), *self._markdown(after)]
            self._known[text] = nodes
        return self._known[text]

    def _markdown(self, text: str) -> list[Node]:
        tokens = tokens_of(text)
        # Emphasis can nest without end, so what is within a line stays a flat list.
        for token in tokens:
            token.meta, token.children = {"line": token.children or []}, None
        return list(self._blocks(SyntaxTreeNode(tokens), 0))

    def _blocks(self, parent: SyntaxTreeNode, depth: int) -> Iterator[Node]:
        for node in parent.children:
            match node.type:
                case "paragraph":
                    line = node.children[0]
                    yield ["paragraph", self._line(line.meta["line"]), _is_right_to_left(line.content)]
                case "bullet_list" | "ordered_list" if depth < _MAX_LIST_DEPTH:
                    start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                    yield ["list", [list(self._blocks(item, depth + 1)) for item in node.children], start]
                case "fence" | "code_block":
                    yield ["code", printable(node.content.rstrip("\n"))]
                case "math_block" | "math_block_label":
                    formula = self._formula(node.content.strip(), display=True)
                    yield ["equation", formula[1]] if formula[0] == "math" else formula
                case "table":
                    yield self._table([row for part in node.children for row in part.children])
                case _:
                    yield from self._blocks(node, depth)

    def _line(self, tokens: Sequence[Token]) -> list[Node]:
        nodes: list[Node] = []
        bold = italic = 0
        for token in tokens:
            match token.type:
                case "strong_open" | "strong_close":
                    bold += token.nesting
                case "em_open" | "em_close":
                    italic += token.nesting
                case "softbreak" | "hardbreak":
                    nodes.append(["break"])
                case "code_inline":
                    nodes.append(["code", printable(token.content)])
                case "math_inline":
                    nodes.append(self._formula(token.content.strip(), display=False))
                case "picture":
                    name = self._images.picture(str(token.attrs["src"]).rpartition("/")[2])
                    nodes.append(["picture", name] if name else _words(f"[Picture: {token.attrs['alt']}]"))
                case _:
                    nodes += (
                        ["gap", piece.strip("_")] if index % 2 else _words(piece, bold > 0, italic > 0)
                        for index, piece in enumerate(_GAP.split(token.content))
                        if piece
                    )
        return nodes

    def _formula(self, tex: str, *, display: bool) -> Node:
        with suppress(TooDeep, etree.XMLSyntaxError):
            if mathml := mathml_of(tex, display=display):
                return ["math", math_tree(mathml)]
        self.unset_formulas.add(tex)
        return ["code", printable(tex)]

    def _table(self, rows: list[SyntaxTreeNode]) -> Node:
        lines = [[cell.children[0] for cell in row.children] for row in rows]
        columns = [[line.content for line in column] for column in zip(*lines, strict=True)]
        # How many characters wide it is with every line broken, and which columns hold prose.
        narrowest = sum(min(max(map(len, " ".join(column).split()), default=1), 24) for column in columns)
        is_prose = [
            index == 0 or max(map(len, column[1:]), default=0) > 16 for index, column in enumerate(columns)
        ]
        return [
            "table",
            [[self._line(line.meta["line"]) for line in row] for row in lines],
            narrowest,
            is_prose,
        ]

    def _figure(self, words: str, address: str) -> Node:
        with suppress(ValueError):
            if name := self._images.figure(b64decode(address.partition(",")[2])):
                return ["figure", name]
        return ["paragraph", [_words(f"[Figure: {words}]")], False]


def _words(text: str, bold: bool = False, italic: bool = False) -> Node:
    return ["words", printable(text), bold, italic]


def _is_right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(character) for character in text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"
