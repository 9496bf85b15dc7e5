"""A gap, its hint, and whether it is fair to ask."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from quizzes.generate import gate
from quizzes.generate.asks import OPEN
from quizzes.generate.entries import Entry
from quizzes.kinds.typed import Accepted
from quizzes.notes.verbatim import covered
from quizzes.notes.words import GENERAL, WORD, roots, words_in

# A shorter word is too often meant in its everyday sense.
MIN_TERM_CHARS = 8
MIN_RARE_CHARS = 6
MIN_CLUES = 4
_MIN_WORDS_LEFT = 2
_MIN_ITEMS = 3
_MIN_ITEMS_OF_A_LONG_LIST = 5
WHOLE_WORD = re.compile(r"(?<![\w/'’-])[^\W\d_][\w-]*(?![\w/'’(-])")
# Whatever stands in an aside or among examples could be something else.
_LOOSE = re.compile(
    r"\([^()]*\)|\b(?:such as|e\.g\.|for (?:example|instance)|like|including|especially)\W.*"
    r"|.* are (?:\w+ )?examples$",
    re.I,
)
_BETWEEN_ITEMS = re.compile(r",(?: and| or)? ")
_CLOSED_LIST = re.compile(r"\bthe (?:main|\d|three|four|five|six) ")
_PREFIX_BEFORE = re.compile(r"\b(?:hyper|hypo|non|multi|semi|sub|pre|anti|inter|intra|un|re|co) $", re.I)
# Half a sentence, or notes in shorthand.
_NO_SENTENCE = re.compile(r"^(?:(?:whereas|and|or)\b|\()| [<>] |→", re.I)
NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_NEGATIVE_PREFIX = re.compile(r"^(?:un|i[lmnr]|non-?|dis)(?=\w{5})")
_CALLED = re.compile(r"\b([a-z]{3,})\(\)")


@dataclass(frozen=True, slots=True)
class Gap:
    start: int
    end: int
    accepted: Accepted
    # What narrows the gap down to one word, if the sentence does not.
    hint: str = ""


def is_about_code(entry: Entry) -> bool:
    """There the code is what must be known, and the words around it are only the writer's way to put it."""
    return "`" in entry.concept.front or "`" in entry.concept.back


def first_letter(missing: str) -> str:
    words = len(missing.split())
    what = "word" if words == 1 else f"phrase has {words} words and"
    # "Variety" and "variability" begin alike and fit the same sentences.
    if missing.isalpha():
        what = f"word has {len(missing)} letters and"
    return f"The missing {what} begins with “{missing[0]}”."


def prose_of(point: str) -> str:
    return _LOOSE.sub(lambda found: "#" * len(found[0]), covered(point))


def is_fair(gap: Gap, points: Sequence[str], entry: Entry) -> bool:
    *before, point = points
    left = f"{point[: gap.start]} {point[gap.end :]}"
    rest = " ".join([entry.concept.front, *before, left])
    return (
        covered(point)[gap.start : gap.end] == point[gap.start : gap.end]
        and not point.startswith("(", gap.end)
        and not _PREFIX_BEFORE.search(point, 0, gap.start)
        and not _NO_SENTENCE.search(covered(point))
        and not _is_in_an_open_list(point[gap.start : gap.end], point, entry)
        and len(left.split()) >= _MIN_WORDS_LEFT
        and len(words_in(rest) - GENERAL) >= MIN_CLUES
        and not any(_gives_away(rest, answer) for answer in gap.accepted.answers)
    )


def _is_in_an_open_list(missing: str, point: str, entry: Entry) -> bool:
    """Nothing in the rest of a list tells which item its writer thought of."""
    items = _BETWEEN_ITEMS.split(point)
    is_open = entry.ask in OPEN - {"input", "output"} and not _CLOSED_LIST.search(entry.stem)
    return is_open and len(items) >= (_MIN_ITEMS if missing in items else _MIN_ITEMS_OF_A_LONG_LIST)


def _gives_away(text: str, answer: str) -> bool:
    """Whether each word of the answer is shown, if only inside another: "thyroid" in "parathyroid"."""
    # A function is often named by the start of a word: `str()` for "string".
    is_abbreviated = answer.casefold().startswith(tuple(_CALLED.findall(text)))
    # "Maturity" tells "immaturity".
    positive = _NEGATIVE_PREFIX.sub("", answer.casefold())
    is_negated = positive != answer.casefold() and positive in WORD.findall(text.casefold())
    return (
        is_abbreviated
        or is_negated
        or all(
            gate.names_itself(text, frozenset({word}))
            or (len(word) >= MIN_RARE_CHARS and word in text.casefold())
            for word in roots(answer) or (answer,)
        )
    )
