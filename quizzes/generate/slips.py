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
    r"|^[Aa]n? \w+ than [a-z]{3,}[^\Wsu]s "
    # "Each" takes a singular verb, and a letter is said by its name.
    r"|\beach of (?:which|whom) (?:are|were|have|do|[a-z]{2,}(?:ce|de|ke|te|ve|ze|ain|ire) (?:an?|the))\b"
    r"|^[Aa] [FHLMNRSX][ -]shaped\b"
)
# After a passive, "but others" needs a "some" to answer. Without one, "by" was meant.
_BUT_FOR_BY = re.compile(r"\b(?:is|are|was|were|be|been) \w+(?:ed|en|ne|wn|de|id|lt) but (?:others|them)\b")
_SOME = re.compile(r"\b(?:some|most|many|few|several|certain|these|one|two|all|no)\b", re.IGNORECASE)
# "The top layer of soil and is dark" joins a verb to a phrase that has none.
_VERB_JOINED = re.compile(r"(?:[Tt]he|[Aa]n?) (?:[\w-]+ ){1,2}of ((?:[\w-]+ )+?)and is ")
_MAY_HOLD_A_VERB = re.compile(
    r"\b(?:that|which|who|when|where|can|may|must|will|had|became|began|\w+(?:s|ed))\b"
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
    """Whether a small word is doubled, disagrees, or stands for one that sounds like it."""
    then = _THEN.search(text)
    # "If it is higher then stop" is sound.
    is_for_than = then and not _CONDITION.search(text[: then.start()].rpartition(". ")[2])
    but = _BUT_FOR_BY.search(text)
    is_for_by = but and not _SOME.search(text, 0, but.start())
    joined = _VERB_JOINED.match(text)
    lacks_a_verb = joined and not _MAY_HOLD_A_VERB.search(joined[1])
    return bool(is_for_than or is_for_by or lacks_a_verb or _MISWORDED.search(text))
