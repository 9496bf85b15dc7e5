"""The opening lines of a back that can be shown without the rest of it."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from quizzes.generate.entries import Entry
from quizzes.generate.pool import Pool
from quizzes.generate.statement.showing import fit_to_show
from quizzes.generate.wording import capitalised, sentence
from quizzes.notes.verbatim import covered
from quizzes.notes.words import LINKS

_MAX_POINTS = 4
_MIN_LONG_WORDS = 35
_MAX_LONG_WORDS = 45
_MAX_HEADING_WORDS = 4
_PLAIN_SENTENCE = re.compile(r"(?!.*\b(?:above|below|following|previous)\b)[A-Z][\w\s,'’\"-]+\.?")
_MIN_WORDS_BEFORE_A_BREAK = 4
_ASIDE = re.compile(
    r"(?:ex|e\.g|examples?|for example|see|note|source|here (?:is|are)|synonyms?)\b|(?:\w+ )?explanation:",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(r"\d+[.)]$|(?:a\.?k\.?a|also (?:called|known))\b", re.IGNORECASE)
_EXAMPLES_FOLLOW = re.compile(r"^(?:e\.g\.|for example),? ", re.IGNORECASE)
_LEADS_ON = re.compile(r" (?:BUT|AND|OR)(?:\.\.\.|…)$")
# Stray marks of a list, a quotation or emphasis, and words about the notes themselves.
_UNTIDY = re.compile(
    r"(?<!\S)-[^\W\d]|(?<!\()#|•|\. \(|\*\*|^[+>]|^[A-Z]+=|\.” “|,” "
    r"|\bthis (?:example|rule)\b|^we (?:do|ca)n['’]t$|\b(?:below|above)$",
    re.I,
)
_LOST_BREAK = re.compile(r"(?<!\S)([a-z]+|\S+\)) (?=[A-Z][a-z]+\b|[A-Z]{2,} - )")


def points_of(entry: Entry, pool: Pool) -> list[str]:
    flattened = entry.file in pool.style.flattened
    points: list[str] = []
    for line in islice(_lines(entry), _MAX_POINTS):
        if entry.ask == "application":
            line = _EXAMPLES_FOLLOW.sub("", line)
        whole = _LEADS_ON.sub("", line)
        first = _before_a_lost_break(whole, flattened=flattened)
        # Only where a writer uses no capitals is there no telling where a line ended.
        text = fit_to_show(first, flattened=flattened and first[:1].islower()) or _long_sentence(first)
        if _ASIDE.match(line) or not is_tidy(text) or pool.style.spelling.has_a_slip(text):
            break
        points.append(text)
        if first != whole:
            break
    return points


def _long_sentence(line: str) -> str:
    """Too long for an option, but not for a stem."""
    is_long = _MIN_LONG_WORDS <= len(line.split()) <= _MAX_LONG_WORDS
    return line.removesuffix(".") if is_long and _PLAIN_SENTENCE.fullmatch(line) else ""


def is_worded(entry: Entry) -> bool:
    """Whether its statement reads as a description, which a bare number or a run of jottings does not."""
    return any(map(str.isalpha, entry.statement)) and (
        entry.shape != "text" or entry.is_gloss or is_tidy(entry.statement)
    )


def is_tidy(text: str) -> bool:
    is_closed = text.count("“") == text.count("”")
    return (
        bool(text)
        and is_closed
        and "\n" not in text
        and text.split()[-1] not in LINKS - {"is", "are"}
        and not _UNTIDY.search(covered(text))
    )


def laid_out(points: list[str]) -> str:
    return "\n".join(f"- {capitalised(point)}" for point in points) if points[1:] else sentence(points[0])


def _lines(entry: Entry) -> Iterator[str]:
    """A heading is joined to its line, and so is half a name that was taken for the end of one."""
    held = ""
    for line, following in zip_longest(entry.lines, entry.lines[1:], fillvalue=""):
        words = line.split()
        is_heading = line.endswith(":") and len(words) <= _MAX_HEADING_WORDS and not held
        if following and (
            is_heading
            or (line[-1].isalpha() and f"{words[-1]} {following.split()[0]}" in entry.concept.front)
        ):
            held += f"{line} "
        elif not _SAYS_NOTHING.match(line):
            yield held + line
            held = ""


def _before_a_lost_break(line: str, *, flattened: bool) -> str:
    breaks = [found for found in _LOST_BREAK.finditer(covered(line)) if found[1] not in LINKS]
    # Elsewhere, one capital is likelier to be a name.
    if len(breaks) < (1 if flattened else 2) or (line.endswith(".") and not (flattened and ":" in line)):
        return line
    first = line[: breaks[0].end(1)]
    return first if len(first.split()) >= _MIN_WORDS_BEFORE_A_BREAK else ""
