"""Where the items of a list begin in a line, even if the list has lost its line breaks."""

import re
from dataclasses import dataclass
from itertools import pairwise

from quizzes.notes.words import LINKS

_GLYPHS = "•◦▪▫‣●○■➢►"
_OPENING = re.compile(rf"[{_GLYPHS}] *|[-*+–] +|-(?=[A-Z][a-z]+ )|\(?(\d{{1,3}})[.)] +")
_GLYPH = re.compile(rf"(?<!\S)[{_GLYPHS}] *(?=\S)")
_NUMBER = re.compile(r"(?<!\S)(\(?)(\d{1,2})([.)]) +(?=\S)")
_SPACED = re.compile(r"(?<!\S)([-*–]) +(?=[^\W\d]|[\"“])")
_TIGHT = re.compile(r"(?<!\S)-(?=[^\W\d_])")
_BRACKETED = re.compile(r"\([^()]*\)")
_MIN_UNANNOUNCED_STEPS = 3
_MIN_WORDS_AFTER_A_HYPHEN = 3
_NEAR = 40


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    # Equal for the marks of one list.
    style: str
    number: int | None = None


def opening_mark(line: str) -> Mark | None:
    found = _OPENING.match(line)
    if not found or found.end() == len(line):
        return None
    return Mark(0, found.end(), "1", int(found[1])) if found[1] else Mark(0, found.end(), line[0])


def flattened_marks(line: str) -> list[Mark]:
    """In order. The line's code and mathematics must be covered."""
    line = _BRACKETED.sub(lambda found: found[0] if found[0][1:-1].isdigit() else "X" * len(found[0]), line)
    return sorted(
        [*_glyphs(line), *_steps(line), *_dashes(line), *_hyphens(line)], key=lambda mark: mark.start
    )


def _glyphs(line: str) -> list[Mark]:
    in_formula = "=" in line and not _GLYPH.match(line)
    return [
        Mark(*found.span(), found[0][0])
        for found in _GLYPH.finditer(line)
        if not _joins_symbols(found) and not (in_formula and not line[found.end()].isupper())
    ]


def _steps(line: str) -> list[Mark]:
    """Numbers that count up from 1 in one style."""
    runs: list[list[re.Match[str]]] = []
    for found in _NUMBER.finditer(line):
        if found[2] == "1":
            runs.append([found])
        elif runs and int(found[2]) == len(runs[-1]) + 1 and found.group(1, 3) == runs[-1][0].group(1, 3):
            runs[-1].append(found)
    return [Mark(*found.span(), "1", int(found[2])) for run in runs if _are_steps(run) for found in run]


def _are_steps(run: list[re.Match[str]]) -> bool:
    before = [_word_before(found).casefold() for found in run]
    if len(run) < 2 or any(one.end() == two.start() for one, two in pairwise(run)):
        return False
    if not before[0] or before[0][-1] in ":.?!":
        return True
    # "Type 1. ... Type 2." and "... rises to 2. Then" only end sentences with numbers.
    return len(run) >= _MIN_UNANNOUNCED_STEPS and len(set(before)) > 1 and LINKS.isdisjoint(before[:-1])


def _dashes(line: str) -> list[Mark]:
    """A dash or a star is a bullet only if the line, or what follows a colon, opens with one."""
    found = [each for each in _SPACED.finditer(line) if not _joins_symbols(each)]
    first = next((each for each in found if _word_before(each)[-1:] in ("", ":")), None)
    if not first:
        return []
    capital = line[first.end()].isupper()
    marks = [
        Mark(*each.span(), first[1])
        for each in found
        if each.start() >= first.start()
        and each[1] == first[1]
        and (line[each.end()].isupper() or not capital)
    ]
    return marks if len(marks) > 1 else []


def _hyphens(line: str) -> list[Mark]:
    """As in "-Boil the water -Add the rice", but no suffix, minus sign or option of a command."""
    found = [each for each in _TIGHT.finditer(line) if _word_before(each) not in LINKS | {"="}]
    texts = [line[start:end] for start, end in pairwise([*(each.end() for each in found), len(line)])]
    is_list = (
        any(re.match(r"[A-Z][a-z]+ ", text) for text in texts)
        and all(len(text.split()) >= _MIN_WORDS_AFTER_A_HYPHEN for text in texts)
        and (len(found) > 1 or (found[0].start() == 0 and _GLYPH.search(line)))
    )
    return [Mark(*each.span(), "-") for each in found] if is_list else []


def _joins_symbols(sign: re.Match[str]) -> bool:
    """Whether it stands between two letters or numbers, as an operator does."""
    after = re.match(r"\w*", sign.string[sign.end() : sign.end() + _NEAR])
    sides = (_word_before(sign), after[0] if after else "")
    return all(side.isdigit() or (len(side) == 1 and side.isascii() and side.isalpha()) for side in sides)


def _word_before(found: re.Match[str]) -> str:
    return "".join(found.string[max(0, found.start() - _NEAR) : found.start()].split()[-1:])
