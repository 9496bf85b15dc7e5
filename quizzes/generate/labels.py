"""Lines such as "Stamen: the part that makes pollen", which define a term of their own."""

import re

from quizzes.notes.words import STOP_WORDS, roots, words_in

_LABEL = re.compile(r"(?P<label>[^\W\d][\w-]*(?: [\w-]+){0,2})(?: ?:| [-–—]) (?=\S+ \S+ \S+ )")
_MERE_LABELS = words_in(
    "goal note example step definition input output advantage disadvantage pro con result purpose general "
    "rule common uses problem solution answer source tip warning summary abstraction synonym cause formula "
    "good"
)


def labelled(line: str) -> tuple[str, str]:
    """The label that opens the line, or "", and the rest."""
    found = _LABEL.match(line)
    return (found["label"], line[found.end() :]) if found else ("", line)


def is_a_name(label: str) -> bool:
    """Whether it names a thing, and does not just say what sort of remark follows."""
    return (
        bool(label)
        and STOP_WORDS.isdisjoint(label.casefold().split())
        and not re.match(r"\w+ing ", label)
        and _MERE_LABELS.isdisjoint(roots(label))
    )
