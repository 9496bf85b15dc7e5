"""The statement of a back that answers its question."""

import re
from collections.abc import Sequence
from itertools import takewhile

from quizzes.generate.statement.definitions import DEFINES_A_PART
from quizzes.generate.statement.showing import COMFORTABLE_WORDS, MAX_CHARS, fit_to_show
from quizzes.notes.verbatim import covered
from quizzes.notes.words import GENERAL, words_in

_MAX_ITEMS = 4
_MAX_POINTS = 3
_NAMES_CODE = re.compile(
    r"(?:(?:(?:we|you) (?:can )?)?(?:use|call)|with|(?:by )?(?:using|calling)|the) "
    r"(?:(?:the|an?) (?:\w+ ){0,2})?(`[^`\n]+`)(?: \w+| on it)?[.:]?$",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"^(?:It is|It['’]s|They are|It|They|E\.g\.,)(?! also)(?: calculated as)? ", re.IGNORECASE
)
_LEANS_ON_ANOTHER = re.compile(
    r"\b(?:this|these)\b|: |^(?:if|when|see|still|e\.g)\b|\n|^[>\d]|(?-i:[A-Z]{2} [A-Z]{3})", re.IGNORECASE
)
_ANSWER_LINK = re.compile(r" (?=because |when |if |by \w+ing )| (?:is|are) (?=to |that |an? |the )")


def answer_in(lines: Sequence[str], *, listed: bool, flattened: bool) -> str:
    if not lines or (len(lines) > 1 and DEFINES_A_PART.match(lines[0])):
        return ""
    # Lines without a stop are items of one answer, and the first is not the whole of it.
    if len(lines) > 1 and (listed or not (flattened or lines[0].endswith((".", "!", ":", "```")))):
        items = "; ".join(line.rstrip(".;,") for line in lines)
        return items if len(lines) <= _MAX_ITEMS and len(items) <= MAX_CHARS and "```" not in items else ""
    # Code under a whole sentence only illustrates it.
    if len(lines) > 1 and any("```" in line for line in lines[:2]) and not lines[0].endswith("."):
        return ""
    return fit_to_show(_PRONOUN.sub("", lines[0]), flattened=flattened)


def without_the_question(answer: str, question: str) -> str:
    """ "Bread rises because yeast gives off gas", asked why bread rises, is "because yeast gives off gas"."""
    asked = words_in(question) | GENERAL
    for link in _ANSWER_LINK.finditer(covered(answer)):
        restated, rest = words_in(answer[: link.start()]), answer[link.end() :]
        if len(restated - asked) > (len(restated) > 2):
            break
        if len(restated) > 1 and len(rest.split()) > 2:
            return rest
    return answer


def code_named_in(answer: str, question: str) -> str:
    """The code of an answer that only names it, as "Use the `sort` command" does; otherwise ""."""
    found = _NAMES_CODE.match(answer)
    return found[1] if found and found[1].strip("`()") not in question else ""


def points_in(lines: Sequence[str], *, flattened: bool) -> list[str]:
    """The opening lines of a back, for as long as each is a point that stands alone."""
    shown = (fit_to_show(_PRONOUN.sub("", line), flattened=flattened) for line in lines[:_MAX_POINTS])
    return list(takewhile(lambda text: len(text.split()) > 2 and not _LEANS_ON_ANOTHER.search(text), shown))


def filling_in(back: str) -> str:
    """What fills a front's gaps, whole or not at all."""
    fits = len(back.split()) <= COMFORTABLE_WORDS and "\n" not in back
    return back.rstrip(".") if fits else ""
