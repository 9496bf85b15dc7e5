"""A PowerPoint presentation as Markdown: each slide's title is a heading above its text."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.etree import _Element as Element

from quizzes.notes.cards import SkippedLine
from quizzes.notes.files import markdown
from quizzes.notes.files.archive import Archive
from quizzes.notes.files.document import Block, Document, Part
from quizzes.notes.files.equations import from_omml
from quizzes.notes.files.office import MONOSPACE, Style, XmlPart, from_symbol_font, styled, tag_of
from quizzes.notes.files.pictures import Pictures
from quizzes.notes.shapes import is_name, is_question, term_and_definition

_FURNITURE = ("dt", "ftr", "hdr", "sldNum", "sldImg")
# More loose boxes than this are the labels of a diagram.
_MAX_BOXES = 3


@dataclass(slots=True)
class _Slide:
    number: int
    title: str = ""
    is_cover: bool = False
    body: list[str] = field(default_factory=list)
    boxes: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)


def read(archive: Archive) -> Document:
    (deck,) = XmlPart(archive).linked("officeDocument")
    pictures = Pictures()
    parts = (deck.follow(entry) for entry in deck.root.iterfind("{*}sldIdLst/{*}sldId"))
    slides = [_slide(number, part, pictures) for number, part in enumerate(parts, start=1) if part]
    # Without a title and a text on any slide, fronts and backs are on slides of their own.
    has_headings = any(
        slide.title and (slide.body or slide.figures) and not slide.is_cover for slide in slides
    )
    blocks: list[Block] = []
    skipped: list[SkippedLine] = []
    for slide in slides:
        texts, left_out = slide.body + slide.figures, slide.boxes
        if slide.is_cover:
            texts, left_out = [], slide.body + slide.boxes
        if has_headings and not slide.title:
            # Under no title, only text that is in cards already can be read.
            lines = "\n".join(slide.body).split("\n")
            if "```" not in lines and any(
                line.startswith("|") or term_and_definition(line) for line in lines
            ):
                blocks += markdown.heading(slide.number, 2, f"Slide {slide.number}")
            else:
                texts, left_out = [], slide.body + slide.boxes
        elif has_headings or slide.is_cover:
            is_section = slide.is_cover or not (texts or left_out or is_question(slide.title))
            blocks += markdown.heading(slide.number, 1 if is_section else 2, slide.title)
        else:
            texts = [markdown.unmarked(slide.title), *texts]
        blocks += markdown.apart(slide.number, "\n".join(filter(None, texts)))
        skipped += (
            SkippedLine(slide.number, " ".join(text.split()), "not the text under a slide's title")
            for text in left_out
        )
    return Document("slide", [Part.of(blocks)], skipped=skipped, pictures=pictures.by_digest)


def _slide(number: int, part: XmlPart, pictures: Pictures) -> _Slide:
    slide = _Slide(number)
    boxes = []
    for shape in _shapes(part.root.find("{*}cSld/{*}spTree")):
        role = _role(shape)
        if (table := shape.find(".//{*}tbl")) is not None:
            slide.body.append(_table(table))
        elif tag_of(shape) != "sp":
            slide.figures.append(part.picture(shape, pictures))
        elif role in ("title", "ctrTitle"):
            slide.title = " ".join(styled(_runs(paragraph)) for paragraph in _paragraphs_of(shape)).strip()
        elif role not in _FURNITURE and (text := _text(shape, bulleted=role in ("body", "obj"))):
            if role or shape.find(".//{*}oMath") is not None:
                slide.body.append(text)
            else:
                boxes.append((_position(shape), text))
    slide.boxes = [text for _, text in sorted(boxes)]
    if not slide.body and len(slide.boxes) <= _MAX_BOXES:
        slide.body, slide.boxes = slide.boxes, []
    if (
        not slide.title
        and len(slide.body) > 1
        and "\n" not in (first := slide.body[0].strip("*"))
        and (is_name(first) or is_question(first))
    ):
        slide.title, slide.body = first, slide.body[1:]
    layouts = [layout.root.get("type") for layout in part.linked("slideLayout")]
    slide.is_cover = (
        number == 1
        and not is_question(slide.title)
        and (
            "title" in layouts
            or (len(slide.body) == 1 and is_name(slide.body[0], words=3) and bool(slide.boxes))
        )
    )
    if slide.title and not (slide.body or slide.boxes):
        spoken = (shape for notes in part.linked("notesSlide") for shape in notes.root.iter("{*}sp"))
        slide.body = [
            text for shape in spoken if _role(shape) == "body" and (text := _text(shape, bulleted=False))
        ]
    return slide


def _shapes(group: Element | None) -> Iterator[Element]:
    for child in () if group is None else group:
        match tag_of(child):
            case "sp" | "pic" | "graphicFrame":
                yield child
            case "grpSp":
                yield from _shapes(child)
            case "AlternateContent":
                # The first choice holds an equation; the fallback is only a picture of it.
                yield from _shapes(child[0])


def _role(shape: Element) -> str:
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return "" if placeholder is None else placeholder.get("type", "obj")


def _position(shape: Element) -> tuple[float, float]:
    offset = shape.find(".//{*}off")
    return (0, 0) if offset is None else (float(offset.get("y", 0)), float(offset.get("x", 0)))


def _text(shape: Element, *, bulleted: bool) -> str:
    paragraphs = [(paragraph, list(_runs(paragraph))) for paragraph in _paragraphs_of(shape)]
    paragraphs = [
        (paragraph, runs) for paragraph, runs in paragraphs if any(text.strip() for _, text in runs)
    ]
    if all(style == "code" for _, runs in paragraphs for style, text in runs if text.strip()):
        code = "\n".join("".join(text for _, text in runs) for _, runs in paragraphs)
        return "".join(block.text for block in markdown.fenced(0, code))
    lines = []
    counts: dict[int, int] = {}
    for paragraph, runs in paragraphs:
        settings = paragraph.find("{*}pPr")
        depth = 0 if settings is None else min(8, int(settings.get("lvl", 0)))
        marks = set() if settings is None else {tag_of(setting) for setting in settings}
        counts = {level: count for level, count in counts.items() if level <= depth}
        counts[depth] = counts.get(depth, 0) + 1 if "buAutoNum" in marks else 0
        is_item = len(paragraphs) > 1 and ("buChar" in marks or (bulleted and "buNone" not in marks))
        marker = f"{counts[depth]}. " if counts[depth] else "- " if is_item else ""
        margin = "   " * depth + marker if marker else ""
        lines.append(
            margin + f"\n{' ' * len(margin)}".join(map(markdown.finished, styled(runs).strip().split("\n")))
        )
    return "\n".join(lines)


def _paragraphs_of(shape: Element) -> Iterator[Element]:
    return shape.iterfind(".//{*}txBody/{*}p")


def _runs(paragraph: Element) -> Iterator[tuple[Style, str]]:
    for run in paragraph.iter("{*}r", "{*}fld", "{*}br", "{*}oMath"):
        if tag_of(run) == "oMath":
            yield "plain", markdown.mathematics(from_omml(run))
        elif tag_of(run) == "br":
            yield "plain", "\n"
        elif run.getparent() is paragraph:
            settings = {name: value for found in run.iterfind("{*}rPr") for name, value in found.items()}
            fonts = {tag_of(font): font.get("typeface", "") for font in run.iterfind("{*}rPr/*")}
            text = run.findtext("{*}t") or ""
            if "Symbol" in fonts.values():
                text = "".join(
                    from_symbol_font(sign) if sign >= "\uf000" or fonts.get("latin") == "Symbol" else sign
                    for sign in text
                )
            if height := float(settings.get("baseline", "0").rstrip("%")):
                yield "raised" if height > 0 else "lowered", text
            elif MONOSPACE.search(fonts.get("latin", "")):
                yield "code", text
            else:
                yield "bold" if settings.get("b") in ("1", "true") else "plain", text


def _table(table: Element) -> str:
    rows = [
        (0, [_text(cell, bulleted=False) for cell in row.iterchildren("{*}tc")])
        for row in table.iterchildren("{*}tr")
    ]
    has_header = table.find("{*}tblPr[@firstRow='1']") is not None
    return "\n".join(block.text for block in markdown.table(rows, has_header=has_header))
