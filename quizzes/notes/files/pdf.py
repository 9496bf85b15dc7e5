"""A PDF's text layer as Markdown: printed lines are joined into paragraphs, headings, lists and rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise

import pypdfium2

from quizzes.notes.cards import SkippedLine, UnreadableNotes
from quizzes.notes.files import markdown
from quizzes.notes.files.document import Block, Document, Part
from quizzes.notes.files.pdf_lines import FORMULA, SOFT_HYPHEN, PrintedLine, printed_lines
from quizzes.notes.files.recognition import encrypted
from quizzes.notes.shapes import NUMBER, ends_sentence, is_name, is_question, term_and_definition

_BULLET = re.compile(r"\x02?(?:[•◦‣·∙■-◿❏-❒➢➤✓\uf020-\uf0ff]\x03?\s*|[-–*o]\x03?\t|[-–]\s)")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?\W*", re.IGNORECASE)
_FORMULAS = re.compile(rf"{re.escape(FORMULA)}(?:\s+{re.escape(FORMULA)})+")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]{2}")
_WORD = re.compile(r"[^\W\d_]{4}|[\u3040-\ud7af]|^[^\W\d_]{3}$")
_MARGIN = 0.09
_MAX_CELL_LINES = 4
_OCR = "Run text recognition (OCR) on it, or upload the document that it was made from."


@dataclass(slots=True)
class _Line:
    page: int
    text: str
    left: float
    right: float
    baseline: float
    size: float
    first_word_width: float
    in_margin: bool
    # Where the longest line that starts near this one ends.
    edge: float = 0

    @property
    def plain(self) -> str:
        return markdown.unmarked(self.text)

    @property
    def is_bold(self) -> bool:
        return self.text.startswith(markdown.BOLD_ON) and self.text.endswith(markdown.BOLD_OFF)


def read(data: bytes) -> Document:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise encrypted() from error
        raise
    lines: list[_Line] = []
    for number, page in enumerate(document, start=1):
        _, bottom, _, top = page.get_bbox()
        lines += _page_lines(number, printed_lines(page.get_textpage()), bottom, top)
        page.close()
    lines, furniture = _without_furniture(lines)
    if not lines:
        raise UnreadableNotes(f"The PDF has no text layer: it is probably a scan. {_OCR}")
    if all(FORMULA in line.text for line in lines):
        raise UnreadableNotes(f"The PDF's fonts do not say which letters they draw. {_OCR}")
    skipped = [SkippedLine(line.page, line.plain, "page header or footer") for line in furniture]
    blank = set(range(1, len(document) + 1)) - {line.page for line in lines}
    skipped += (SkippedLine(page, f"Page {page}", "no text layer") for page in blank)
    return Document("page", [Part.of(_blocks(list(_with_whole_formulas(lines))))], skipped=skipped)


def _page_lines(page: int, printed: list[PrintedLine], bottom: float, top: float) -> list[_Line]:
    margin = _MARGIN * (top - bottom)
    lines = [
        _Line(
            page,
            line.text(),
            line.left,
            line.right,
            line.baseline,
            line.size,
            first_word_width=line.words[0].right - line.left,
            in_margin=not bottom + margin < line.baseline < top - margin,
        )
        for line in printed
    ]
    edges: dict[int, float] = {}
    for line in lines:
        band = round(line.left / 30)
        if not line.in_margin:
            edges[band] = max(edges.get(band, 0), line.right)
    for line in lines:
        line.edge = max(edges.get(round(line.left / 30) + step, line.right) for step in (-1, 0, 1))
    return lines


def _body_size(lines: list[_Line]) -> int:
    sizes: Counter[int] = Counter()
    for line in lines:
        sizes[round(line.size)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _without_furniture(lines: list[_Line]) -> tuple[list[_Line], list[_Line]]:
    """The text, and what else is in the margins: page numbers, small print and lines that repeat."""

    def form(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.plain), round(line.baseline)

    pages, small = len({line.page for line in lines}), 0.85 * _body_size(lines)
    repeats = Counter(form(line) for line in lines if line.in_margin)
    text: list[_Line] = []
    furniture: list[_Line] = []
    for line in lines:
        is_furniture = line.in_margin and (
            line.size < small
            or repeats[form(line)] >= max(2, 0.4 * pages)
            or _PAGE_NUMBER.fullmatch(line.plain)
        )
        (furniture if is_furniture else text).append(line)
    return text, furniture


def _with_whole_formulas(lines: list[_Line]) -> Iterator[_Line]:
    """A displayed formula is printed as scraps on several lines, which stand or fall together."""

    def is_scrap(line: _Line) -> bool:
        return not (_WORD.search(line.plain.replace(FORMULA, "")) or _BULLET.match(line.text))

    for are_scraps, group in groupby(lines, key=is_scrap):
        run = list(group)
        if are_scraps and any(FORMULA in line.text for line in run):
            run = [replace(run[0], text=FORMULA)]
        yield from run


def _blocks(lines: list[_Line]) -> Iterator[Block]:
    body_size = _body_size(lines)
    levels = sorted({round(line.size) for line in lines if round(line.size) > 1.12 * body_size}, reverse=True)
    paragraphs = list(_paragraphs(lines))
    drops = [0, *(above[-1].baseline - below[0].baseline for above, below in pairwise(paragraphs))]
    # A paragraph is set apart where the space above it is more than the least that is common.
    common = (drop for drop, count in Counter(map(round, drops)).items() if 5 * count >= len(drops))
    usual_drop = min((drop for drop in common if drop >= body_size), default=1.2 * body_size)
    # The latest outer item of a list. If it starts in bold, it is an entry that runs on to the next.
    item: _Line | None = None
    for paragraph, drop in zip(paragraphs, drops, strict=True):
        first, text = paragraph[0], _joined(paragraph)
        is_in_entry = item is not None and markdown.BOLD_ON in item.text[:4]
        if drop > 1.3 * usual_drop and not is_in_entry and text != FORMULA:
            yield Block(first.page, "")
        if bullet := _BULLET.match(text):
            is_inner = item is not None and first.size < first.left - item.left < 8 * first.size
            item = item if is_inner else first
            yield Block(first.page, f"{'  ' * is_inner}- {markdown.finished(text[bullet.end() :])}")
        elif round(first.size) in levels and len(text) < 300 and FORMULA not in text:
            item = None
            yield from markdown.heading(first.page, levels.index(round(first.size)) + 1, text)
        elif is_in_entry and not (first.is_bold and "\t" not in text):
            yield Block(first.page, "  " + markdown.finished(text).replace("\t", " | "))
        else:
            item = None
            yield Block(first.page, re.sub(r"^(\(?\w{1,3}[.)])\t", r"\1 ", markdown.finished(text)))


def _paragraphs(lines: list[_Line]) -> list[list[_Line]]:
    paragraphs = [[lines[0]]]
    for line in lines[1:]:
        if beside := _row_beside(paragraphs, line):
            paragraphs[-beside:] = [[*chain(*paragraphs[-beside:]), replace(line, text=f"\t{line.text}")]]
        elif _continues(paragraphs[-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _row_beside(paragraphs: list[list[_Line]], line: _Line) -> int:
    """How many of the latest paragraphs are the cells to the left of this line in a table's row."""
    last = paragraphs[-1][-1]
    if (
        line.left < last.right
        or line.baseline < last.baseline - line.size
        or FORMULA in line.text + last.text
    ):
        return 0
    if line.baseline > last.baseline + 1.2 * _MAX_CELL_LINES * line.size:
        return 0
    count = 0
    for paragraph in paragraphs[: -_MAX_CELL_LINES - 1 : -1]:
        top = paragraph[0]
        if (
            top.page != line.page
            or top.baseline > line.baseline + 1.3 * line.size
            or (count and _is_row(paragraph))
        ):
            break
        count += 1
        if top.baseline > line.baseline - 0.3 * line.size:
            break
    # Cells start at nearly one height. A longer way back up is the start of the page's next column.
    return count if count and line.baseline < paragraphs[-count][0].baseline + 3 * line.size else 0


def _is_row(paragraph: list[_Line]) -> bool:
    return "\t" in paragraph[0].text[4:] or any(line.text.startswith("\t") for line in paragraph[-20:])


def _continues(paragraph: list[_Line], line: _Line) -> bool:
    last, text = paragraph[-1], line.plain
    drop = last.baseline - line.baseline
    if abs(line.size - last.size) > 0.1 * last.size or drop > 1.7 * line.size:
        return False
    if _BULLET.match(line.text) or NUMBER.match(text) or text == FORMULA:
        return False
    if last.plain.endswith(SOFT_HYPHEN):
        return True
    if _is_row(paragraph) and line.left > paragraph[0].left + 3 * line.size:
        return "\t" not in text
    if "\t" in text or (
        line.text.startswith(markdown.BOLD_ON) != last.text.endswith(markdown.BOLD_OFF)
        and (line.text.startswith(markdown.BOLD_ON) or last.is_bold)
    ):
        return False
    is_full = (
        last.right + line.first_word_width + line.size > last.edge and last.right - last.left > 15 * last.size
    )
    if not is_full or is_question(last.plain):
        return False
    if ends_sentence(last.plain):
        return not (term_and_definition(text) or is_name(text) or is_question(text))
    return not term_and_definition(text) or (text[0].islower() and not term_and_definition(last.plain))


def _joined(paragraph: list[_Line]) -> str:
    pieces = [paragraph[0].text]
    for before, line in pairwise(paragraph):
        is_closed_up = before.plain.endswith((SOFT_HYPHEN, "-")) or _UNSPACED.match(
            before.plain[-1:] + line.plain[:1]
        )
        pieces += ["" if is_closed_up or line.text.startswith("\t") else " ", line.text]
    return _FORMULAS.sub(FORMULA, "".join(pieces))
