"""A Word document as Markdown, read a paragraph at a time."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from quizzes.notes.files import markdown
from quizzes.notes.files.archive import Archive
from quizzes.notes.files.document import Block, Document, Part
from quizzes.notes.files.equations import from_omml
from quizzes.notes.files.office import MONOSPACE, Style, XmlPart, from_symbol_font, styled, tag_of
from quizzes.notes.files.pictures import Pictures

_HEADING = re.compile(r"heading (\d)")
_CODE_STYLE = re.compile(r"\bcode\b|preformatted|verbatim")
_FURNITURE_STYLE = re.compile(r"toc |table of figures")
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FIGURES = ("{*}blip", "{*}imagedata", "{*}chart", "{*}relIds", "{*}wgp", "{*}wpc")
_OWN_PARAGRAPHS = ".//*[local-name()='p'][not(ancestor::*[local-name()='txbxContent'])]"
_UNSEEN = ("pPr", "rPr", "del", "moveFrom", "sdtPr")
_OFF = ("0", "false", "off", "none")


class _Piece(NamedTuple):
    is_code: bool
    block: Block


def read(archive: Archive) -> Document:
    (part,) = XmlPart(archive).linked("officeDocument")
    reader = _Reader(part)
    return Document("paragraph", [Part.of(reader.blocks())], pictures=reader.pictures.by_digest)


def _attribute(element: Element, name: str = "val") -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _value(element: Element, path: str) -> str | None:
    """The value at a path of tags, such as "pPr pStyle"; empty for a switch that is simply there."""
    found = element.find("/".join(f"{{*}}{tag}" for tag in path.split()))
    return None if found is None else _attribute(found)


class _Reader:
    def __init__(self, part: XmlPart) -> None:
        self.part, self.pictures = part, Pictures()
        self.place = 0
        self.styles = {
            _attribute(style, "styleId"): style
            for styles in part.linked("styles")
            for style in styles.root.iter("{*}style")
        }
        self.style_names = {key: (_value(style, "name") or "").lower() for key, style in self.styles.items()}
        self.list_formats = dict(self._list_formats())
        self.list_counts: Counter[tuple[str, int]] = Counter()
        self.text_boxes: list[Element] = []

    def _list_formats(self) -> Iterator[tuple[tuple[str, int], str | None]]:
        for numbering in self.part.linked("numbering"):
            kinds = {
                _attribute(kind, "abstractNumId"): kind for kind in numbering.root.iter("{*}abstractNum")
            }
            for use in numbering.root.iter("{*}num"):
                for depth, level in enumerate(
                    kinds.get(_value(use, "abstractNumId") or "", use).iter("{*}lvl")
                ):
                    yield (_attribute(use, "numId"), depth), _value(level, "numFmt")

    def blocks(self) -> Iterator[Block]:
        for is_code, pieces in groupby(self._body(), key=lambda piece: piece.is_code):
            blocks = (piece.block for piece in pieces)
            if is_code:
                lines = list(blocks)
                yield from markdown.fenced(lines[0].place, "\n".join(line.text for line in lines))
            else:
                yield from blocks

    def _body(self) -> Iterator[_Piece]:
        with self.part.archive.open(self.part.name) as member:
            for _, element in etree.iterparse(member, tag=("{*}p", "{*}tbl"), resolve_entities=False):
                if next(element.iterancestors("{*}p", "{*}tbl"), None) is not None:
                    continue
                if tag_of(element) == "p":
                    yield from self._paragraph(element)
                else:
                    yield from (_Piece(False, block) for block in self._table(element))
                element.clear()
                while (previous := element.getprevious()) is not None and (
                    parent := element.getparent()
                ) is not None:
                    parent.remove(previous)

    def _paragraph(self, paragraph: Element) -> Iterator[_Piece]:
        style = _value(paragraph, "pPr pStyle") or ""
        name = self.style_names.get(style, style.lower())
        runs = list(self._runs(paragraph))
        boxes, self.text_boxes = self.text_boxes, []
        text = styled(runs)
        self.place += bool(text.strip())
        if _CODE_STYLE.search(name):
            yield _Piece(True, Block(self.place, "".join(text for _, text in runs)))
        elif not _FURNITURE_STYLE.match(name):
            if all(style == "code" for style, text in runs if text.strip()):
                # Whole documents are typed in such fonts.
                text = "".join(text for _, text in runs)
            if level := self._heading_level(paragraph, style, name):
                blocks = list(markdown.heading(self.place, level, text))
            else:
                marker = self._list_marker(paragraph, style) if text.strip() else ""
                lines = [markdown.finished(line) for line in text.strip("\n").split("\n")]
                blocks = [Block(self.place, marker + f"\n{' ' * len(marker)}".join(lines))]
            yield from (_Piece(False, block) for block in blocks)
        for box in boxes:
            for inner in box.iterfind(".//{*}p"):
                yield from self._paragraph(inner)

    def _setting(self, paragraph: Element, style: str, path: str) -> str | None:
        own = _value(paragraph, path)
        return own if own is not None or style not in self.styles else _value(self.styles[style], path)

    def _heading_level(self, paragraph: Element, style: str, name: str) -> int:
        if name == "title":
            return 1
        if numbered := _HEADING.fullmatch(name):
            return int(numbered[1]) + 1
        outline = int(self._setting(paragraph, style, "pPr outlineLvl") or 9)
        return outline + 2 if outline < 9 else 0

    def _list_marker(self, paragraph: Element, style: str) -> str:
        number = self._setting(paragraph, style, "pPr numPr numId")
        if not number or number == "0":
            return ""
        depth = min(8, int(self._setting(paragraph, style, "pPr numPr ilvl") or 0))
        self.list_counts[number, depth] += 1
        for deeper in range(depth + 1, 9):
            del self.list_counts[number, deeper]
        is_bullet = self.list_formats.get((number, depth)) in ("bullet", "none", None)
        return "   " * depth + ("- " if is_bullet else f"{self.list_counts[number, depth]}. ")

    def _table(self, table: Element) -> Iterator[Block]:
        rows: list[tuple[int, list[str]]] = []
        for row in table.iterchildren("{*}tr"):
            place = self.place + 1
            cells: list[str] = []
            for cell in row.iterchildren("{*}tc"):
                pieces = [piece for inner in cell.xpath(_OWN_PARAGRAPHS) for piece in self._paragraph(inner)]
                text = "\n".join(piece.block.text for piece in pieces)
                if _value(cell, "tcPr vMerge") in ("", "continue") and rows and len(rows[-1][1]) > len(cells):
                    text = rows[-1][1][len(cells)]
                cells += [text] + [""] * (min(63, int(_value(cell, "tcPr gridSpan") or 1)) - 1)
            rows.append((place, cells))
        bold_rows = [all(cell.startswith("**") for cell in cells if cell) for _, cells in rows[:2]]
        repeats = _value(table, "tr trPr tblHeader") not in (None, *_OFF)
        yield from markdown.table(rows, has_header=repeats or bold_rows == [True, False])

    def _runs(self, element: Element, style: Style = "plain") -> Iterator[tuple[Style, str]]:
        for child in element:
            match tag := tag_of(child):
                case "t":
                    yield style, child.text or ""
                case "r":
                    yield from self._run(child)
                case "sym":
                    sign = chr(int(_attribute(child, "char"), 16))
                    yield style, from_symbol_font(sign) if _attribute(child, "font") == "Symbol" else sign
                case "oMath":
                    yield (
                        "plain",
                        markdown.mathematics(from_omml(child), display=tag_of(element) == "oMathPara"),
                    )
                case "drawing" | "pict" | "object":
                    if boxes := child.findall(".//{*}txbxContent"):
                        self.text_boxes += boxes
                    elif tag == "object" or next(child.iter(*_FIGURES), None) is not None:
                        yield "plain", self.part.picture(child, self.pictures)
                case "AlternateContent":
                    yield from self._runs(child[0], style)
                case "ruby":
                    reading, base = (
                        styled(self._runs(side)) for side in child.iterchildren("{*}rt", "{*}rubyBase")
                    )
                    yield style, f"{base}({reading})"
                case _ if tag in _SIGNS:
                    yield style, _SIGNS[tag]
                case _ if tag not in _UNSEEN:
                    yield from self._runs(child, style)

    def _run(self, run: Element) -> Iterator[tuple[Style, str]]:
        settings = {tag_of(setting): setting for setting in run.iterfind("{*}rPr/*")}
        values = {tag: _attribute(setting) for tag, setting in settings.items()}
        font = _attribute(settings["rFonts"], "ascii") if "rFonts" in settings else ""
        name = self.style_names.get(values.get("rStyle", ""), "")
        style: Style = "plain"
        if values.get("vertAlign") in ("superscript", "subscript"):
            style = "raised" if values["vertAlign"] == "superscript" else "lowered"
        elif values.get("b", "1" if name == "strong" else "0") not in _OFF:
            style = "bold"
        elif MONOSPACE.search(font) or _CODE_STYLE.search(name):
            style = "code"
        if values.get("vanish", "0") in _OFF:
            for found, text in self._runs(run, style):
                yield found, from_symbol_font(text) if font == "Symbol" and found == style else text
