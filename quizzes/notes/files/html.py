"""A web page, or a fragment of HTML, as Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from lxml import etree
from lxml.etree import _Element as Element

from quizzes.notes.files import markdown
from quizzes.notes.files.document import Block, Document, Part
from quizzes.notes.files.equations import from_mathml
from quizzes.notes.files.pictures import Pictures, absent
from quizzes.notes.limits import TooDeep
from quizzes.notes.text import visible
from quizzes.notes.verbatim import MATHJAX

_UNSEEN = {
    "title",
    "script",
    "style",
    "template",
    "noscript",
    "nav",
    "button",
    "select",
    "rp",
    "audio",
    "video",
    "iframe",
}
_PARAGRAPHS = {"p", "blockquote", "figure"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 6}
_BLOCKS = {
    *_PARAGRAPHS, *_HEADINGS, "html", "body", "main", "article", "section", "aside", "header", "footer",
    "div", "center", "form", "details", "figcaption", "caption", "address", "pre", "hr",
    "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "td", "th",
}  # fmt: skip
_FURNITURE = (
    "//footer[not(ancestor::blockquote)] | //*[@role='navigation' or @role='contentinfo' or @role='search']"
)
_WEIGHT = re.compile(r"font-weight: *(\w+)")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_LOOKS_LIKE_HTML = re.compile(r"<(?=/?[a-zA-Z][^<>]{0,300}>)|&(?=#?\w{1,30};)")
_EMPTY_ANCHOR = ("¶", "#", "§", "🔗")


def read(text: str) -> Document:
    pictures = Pictures()
    root = parse(text)
    for element in root.xpath(_FURNITURE):
        element.clear(keep_tail=True)
    mains = root.findall(".//main")
    writer = Writer(pictures.refer_by_address, escapes=True)
    part = Part.of(writer.blocks(mains[0] if len(mains) == 1 else root))
    return Document("line", [part], pictures=pictures.by_digest)


def parse(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(visible(text).encode() or b" ", parser)
    # Out of memory or nested too deeply, the parser gives up on the rest without raising.
    if any(error.type_name in ("ERR_NO_MEMORY", "ERR_RESOURCE_LIMIT") for error in parser.error_log):
        raise TooDeep
    return etree.Element("html") if root is None else root


def with_dollars(text: str) -> str:
    """MathJax's delimiters as Markdown's."""
    return MATHJAX.sub(lambda found: markdown.mathematics(found[1] or found[2], display=not found[1]), text)


@dataclass(frozen=True, slots=True)
class Writer:
    # The Markdown for a picture, from its description and its address.
    picture: Callable[[str, str], str]
    line_of: Callable[[Element], int] = lambda element: element.sourceline or 1
    # Inside one side of a card, headings and bold text mark out nothing.
    plain: bool = False
    # Text that looks like HTML is written with entities, if a layout is yet to take markup off it.
    escapes: bool = False

    def text(self, element: Element) -> str:
        try:
            text = "\n".join(block.text for block in self.blocks(element))
        except RecursionError:
            raise TooDeep from None
        return re.sub(r"\n{3,}", "\n\n", text).strip()

    def blocks(self, element: Element) -> Iterator[Block]:
        tag, line = str(element.tag), self.line_of(element)
        if _is_unseen(element):
            return
        if tag in _HEADINGS and not self.plain:
            yield from markdown.heading(line, _HEADINGS[tag], self._inline(element))
        elif tag == "pre":
            for line_break in element.iter("br"):
                line_break.text = "\n"
            yield from markdown.fenced(line, _all_text(element))
        elif tag == "hr":
            yield from markdown.apart(line, "" if self.plain else "---")
        elif tag in ("ul", "ol"):
            yield from self._list(element)
        elif tag == "dt":
            yield from (
                Block(line, ""),
                Block(line, " ".join(markdown.unmarked(self._inline(element)).split())),
            )
        elif tag == "dd":
            yield from _indented(self._contents(element), ": ")
        elif tag == "table" and element.find(".//table") is None:
            yield from self._table(element)
        elif tag in _PARAGRAPHS or tag in _HEADINGS or tag == "dl":
            yield from (Block(line, ""), *self._contents(element), Block(line, ""))
        else:
            yield from self._contents(element)

    def _contents(self, element: Element) -> Iterator[Block]:
        for is_block, group in groupby(self._pieces(element), key=lambda piece: not isinstance(piece, Block)):
            pieces = list(group)
            if is_block:
                yield from (
                    block for piece in pieces if not isinstance(piece, Block) for block in self.blocks(piece)
                )
            else:
                yield from self._lines([piece for piece in pieces if isinstance(piece, Block)])

    def _pieces(self, element: Element) -> Iterator[Block | Element]:
        """The element's runs of text, and between them its children that are or hold blocks."""
        yield self._run(element.text, self.line_of(element))
        for child in element:
            line = self.line_of(child)
            if child.tag in _BLOCKS or (len(child) and next(child.iter(*_BLOCKS), None) is not None):
                yield child
            else:
                yield Block(line, self._inline(child))
            yield self._run(child.tail, line)

    def _run(self, text: str | None, line: int = 0) -> Block:
        if not text:
            return Block(line, "")
        line += text.count("\n", 0, len(text) - len(text.lstrip()))
        text = with_dollars(_SPACE.sub(" ", text.replace("\xa0", " ")))
        if self.escapes and "$" not in text:
            text = _LOOKS_LIKE_HTML.sub(lambda found: "&lt;" if found[0] == "<" else "&amp;", text)
        return Block(line, text)

    def _lines(self, runs: list[Block]) -> Iterator[Block]:
        lines: list[list[Block]] = [[]]
        for place, text in runs:
            first, *others = text.split("\n")
            lines[-1].append(Block(place, first))
            lines += [[Block(place, other)] for other in others]
        for line in lines:
            text = re.sub(" {2,}", " ", "".join(run.text for run in line))
            text = markdown.finished(markdown.unmarked(text) if self.plain else text)
            if text or line is not lines[-1]:
                yield Block(next((run for run in line if run.text.strip()), line[0]).place, text)

    def _inline(self, element: Element) -> str:
        tag = element.tag
        if tag == "script" and (kind := element.get("type", "")).startswith("math/tex"):
            return markdown.mathematics(element.text or "", display="display" in kind)
        if tag == "math":
            return markdown.mathematics(from_mathml(element), display=element.get("display") == "block")
        if _is_unseen(element):
            return ""
        match tag:
            case "br":
                return "\n"
            case "img":
                return self.picture(element.get("alt", ""), element.get("src", ""))
            case "svg" | "canvas" | "object":
                return absent(element.findtext("title") or "")
            case "code" | "kbd" | "tt" | "samp":
                code = _SPACE.sub(" ", _all_text(element)).strip()
                return f"`` {code} ``" if "`" in code else code and f"`{code}`"
        text = self._run(element.text).text + "".join(
            self._inline(child) + self._run(child.tail).text for child in element
        )
        style = element.get("style", "").replace(" ", "")
        if tag == "sup" or "vertical-align:super" in style:
            # A raised link is a footnote's mark.
            return "" if element.find(".//a") is not None else markdown.raised(text)
        if tag == "sub" or "vertical-align:sub" in style:
            return markdown.lowered(text)
        if tag == "rt":
            return f"({text})"
        if tag == "a" and text.strip() in _EMPTY_ANCHOR:
            return ""
        weight = _WEIGHT.search(style)
        is_bold = (
            weight[1] in ("bold", "600", "700", "800", "900") if weight else tag in ("b", "strong", "dfn")
        )
        return "\n".join(map(markdown.bold, text.split("\n"))) if is_bold else text

    def _list(self, element: Element) -> Iterator[Block]:
        start = element.get("start", "")
        number = int(start) if start.isdecimal() and len(start) < 9 else 1
        for child in element:
            if child.tag == "li":
                marker = f"{number}. " if element.tag == "ol" else "- "
                yield from _indented(self.blocks(child), marker)
                number += 1
            else:
                yield from _indented(self.blocks(child), "  ")
        if next(element.iterancestors("li"), None) is None:
            yield Block(self.line_of(element), "")

    def _table(self, element: Element) -> Iterator[Block]:
        for caption in element.iterchildren("caption"):
            yield from markdown.heading(self.line_of(caption), 6, self._inline(caption))
        cell_writer = replace(self, plain=True)
        rows = []
        # The text of each cell that spans rows, and how many it has still to fill, by column.
        hanging: dict[int, tuple[str, int]] = {}
        for row in element.iter("tr"):
            cells: list[str] = []
            for cell in [*row.iterchildren("td", "th"), None]:
                while len(cells) in hanging:
                    text, left = hanging.pop(len(cells))
                    if left > 1:
                        hanging[len(cells)] = text, left - 1
                    cells.append(text)
                if cell is not None:
                    text = cell_writer.text(cell)
                    if (height := _span(cell, "rowspan")) > 1:
                        hanging[len(cells)] = text, height - 1
                    cells += [text] + [""] * (_span(cell, "colspan") - 1)
            rows.append((self.line_of(row), cells))
        first = element.find(".//tr")
        has_header = first is not None and (first.find("td") is None or element.find(".//thead") is not None)
        # A first row of one cell across the others is a title, and the columns' names come below it.
        if len(rows) > 2 and first is not None and len(first) == 1 and _span(first[0], "colspan") > 1:
            place, cells = rows.pop(0)
            yield from markdown.apart(place, cells[0])
            has_header = element.findall(".//tr")[1].find("td") is None
        yield from markdown.table(rows, has_header=has_header or self.plain)


def _all_text(element: Element) -> str:
    return "".join(element.itertext())


def _is_unseen(element: Element) -> bool:
    # What is merely hidden stays: on a page of cards it is often the answers. A formula that is drawn beside
    # its MathML, and an icon, are hidden from screen readers.
    is_decoration = element.tag not in _BLOCKS and element.get("aria-hidden") == "true"
    return element.tag in _UNSEEN or is_decoration


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 3 else 1


def _indented(blocks: Iterable[Block], marker: str) -> Iterator[Block]:
    margin = " " * len(marker)
    for place, text in blocks:
        if text:
            yield Block(place, marker + text.replace("\n", f"\n{margin}"))
            marker = margin
