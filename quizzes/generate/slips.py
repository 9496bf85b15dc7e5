"""Faults of grammar and punctuation that no dictionary shows."""

import re

from quizzes.notes.verbatim import covered

_INCHES = re.compile(r'(?<=\d)"')
_THEN = re.compile(
    r"\b(?:more|less|fewer|rather|(?:high|low|great|larg|small|bett|fast|slow)er|worse) (?:(?!and )\w+ )?"
    r"then\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|when|once)\b", re.IGNORECASE)
_MISWORDED = re.compile(
    r"\b(the|of|and) \1\b|\b(?:could|should|would) of (?!course)|(?<=[a-z]s) to (?:long|much|slowly)[.?]"
)


def is_unclosed(text: str) -> bool:
    """Whether a quotation or a bracket is left open. Languages pair their quotation marks differently."""
    prose = covered(text)
    marks = {sum(map(each.count, '"“”„')) % 2 for each in (prose, _INCHES.sub("", prose))}
    return 0 not in marks or prose.count("«") != prose.count("»") or _is_left_open(prose)


def _is_left_open(prose: str) -> bool:
    # "1)" opens nothing, and the interval "[0, 1)" is closed.
    return sum(map(prose.count, "([")) > sum(map(prose.count, ")]"))


def is_misworded(text: str) -> bool:
    """Whether a small word is doubled, or stands for one that sounds like it."""
    then = _THEN.search(text)
    # "If it is higher then stop" is sound.
    is_for_than = then and not _CONDITION.search(text[: then.start()].rpartition(". ")[2])
    return bool(is_for_than or _MISWORDED.search(text))
