"""The lines of text on a PDF's page, with where they are and how they are set."""

import re
from collections.abc import Iterator
from ctypes import c_double, c_int, create_string_buffer
from dataclasses import dataclass
from math import hypot
from typing import Any

from pypdfium2 import raw

from quizzes.notes.files import markdown
from quizzes.notes.files.pictures import absent

FORMULA = absent("formula")
# What PDFium reports for a hyphen that ends a line.
LINE_END_HYPHEN = "\x02"
SOFT_HYPHEN = "\xad"

_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-medi|CMBX|SFBX", re.IGNORECASE)
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", LINE_END_HYPHEN: SOFT_HYPHEN}
)
_PROSE_WORD = re.compile(r"[^\W\d_]{2,}[,.:;]?|[–—-]")
# In ems: a wider space divides columns.
_COLUMN_GAP = 1.2


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool
    follows_space: bool
    # Stacked above or below its line, or in a font that does not say which characters it draws.
    is_unreadable: bool = False


@dataclass(slots=True)
class PrintedLine:
    words: list[Word]
    baseline: float
    size: float

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    def text(self) -> str:
        """The words, with tabs between columns. A formula that one line cannot hold is an absent figure."""
        pieces = [
            self._piece(word, before) for before, word in zip([None, *self.words], self.words, strict=False)
        ]
        if unreadable := [at for at, word in enumerate(self.words) if word.is_unreadable]:
            start, end = unreadable[0], unreadable[-1] + 1
            while start and not self._is_prose(start - 1):
                start -= 1
            while end < len(pieces) and not self._is_prose(end):
                end += 1
            pieces[start:end] = [f" {FORMULA}"]
        return "".join(pieces).strip()

    def _is_prose(self, at: int) -> bool:
        word = self.words[at]
        return word.is_bold or (word.size > 0.9 * self.size and bool(_PROSE_WORD.fullmatch(word.text)))

    def _piece(self, word: Word, before: Word | None) -> str:
        text, gap = word.text, word.left - before.right if before else 0
        rise = (word.baseline - self.baseline) / self.size
        if gap > _COLUMN_GAP * self.size:
            space = "\t"
        else:
            space = (
                " "
                if word.follows_space
                and (gap > 0.12 * self.size or not before or word.baseline == before.baseline)
                else ""
            )
            if word.size < 0.9 * self.size and abs(rise) > 0.08:
                return space + (markdown.raised(text) if rise > 0 else markdown.lowered(text))
        return space + (markdown.bold(text) if word.is_bold else text)


def printed_lines(text_page: Any) -> list[PrintedLine]:
    lines: list[PrintedLine] = []
    for word in _words(text_page):
        line = lines[-1] if lines else None
        if line is None or not _is_on(line, word):
            lines.append(PrintedLine([word], word.baseline, word.size))
            continue
        step = word.left - line.right
        is_off = abs(word.baseline - line.baseline) > 0.3 * line.size and word.size > 0.9 * line.size
        if len(line.words) == 1 and len(line.words[0].text) == 1 and word.size > line.size:
            line.baseline, line.size = word.baseline, word.size
        elif step < -0.3 * line.size or is_off:
            word.is_unreadable = word.is_unreadable or word.baseline != line.words[-1].baseline
        line.words.append(word)
    return lines


def _is_on(line: PrintedLine, word: Word) -> bool:
    """Whether the word is level with the line, or is a power, a limit or a part of a fraction in it."""
    last, size = line.words[-1], max(line.size, word.size)
    drop, step = abs(word.baseline - line.baseline) / size, (word.left - line.right) / size
    if drop < 0.3:
        return True
    if step > _COLUMN_GAP:
        return drop < 0.95 and last.text[-1] in "=+−×≈"
    if step > -0.3:
        return drop < 0.95
    is_in_formula = last.is_unreadable or last.baseline != line.baseline or last.text in ("lim", "max", "min")
    return is_in_formula and word.left > line.left + size and drop < (1.5 if word.size < 0.8 * size else 0.95)


def _words(text_page: Any) -> Iterator[Word]:
    """Runs of characters with no space between them, on one baseline."""
    page = text_page.raw
    x, y = c_double(), c_double()
    codes: list[int] = []
    start, left, baseline, follows_space = 0, 0.0, 0.0, False
    count = text_page.count_chars()
    for index in range(count + 1):
        code = raw.FPDFText_GetUnicode(page, index) if index < count else 32
        is_space = code in (9, 10, 13, 32, 160)
        if not is_space:
            raw.FPDFText_GetCharOrigin(page, index, x, y)
        if codes and (is_space or abs(y.value - baseline) > 0.5):
            yield _word(page, codes, start, left, baseline, follows_space)
            codes, follows_space = [], False
        if is_space:
            follows_space = True
        else:
            if not codes:
                start, left, baseline = index, x.value, y.value
            codes.append(code)


def _word(page: Any, codes: list[int], start: int, left: float, baseline: float, follows_space: bool) -> Word:
    box, matrix, font = raw.FS_RECTF(), raw.FS_MATRIX(), create_string_buffer(128)
    raw.FPDFText_GetLooseCharBox(page, start + len(codes) - 1, box)
    raw.FPDFText_GetMatrix(page, start, matrix)
    raw.FPDFText_GetFontInfo(page, start, font, len(font), c_int())
    size = max(1.0, abs(raw.FPDFText_GetFontSize(page, start)) * hypot(matrix.c, matrix.d))
    # Characters beyond the basic plane come as pairs of surrogates.
    text = "".join(map(chr, codes)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = text.translate(_LIGATURES).replace(markdown.BOLD_OFF, "")
    is_unmapped = raw.FPDFText_HasUnicodeMapError(page, start) == 1
    return Word(
        text, left, box.right, baseline, size, bool(_BOLD_FONT.search(font.value)), follows_space, is_unmapped
    )
