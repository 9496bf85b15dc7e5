"""When a slash in a list of translations means "or".

It also joins ("TCP/IP"), divides ("km/h") and shortens ("cansado/a"). Where the form leaves a doubt, no half
is accepted, so one that is typed waits for the instructor.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.opposites import OPPOSITES
from quizzes.generate.spelling import are_english
from quizzes.notes.words import word_set

_ARTICLES = word_set("el/la los/las un/una unos/unas le/la un/une il/la lo/la o/a um/uma der/die ein/eine")
# What the masculine loses, and the ending after the slash.
_FEMININE = re.compile(r"(\w{3,})(?:o/-?(a)|os/-?(as)|(?<=or)/-?(a)|(?<=[^\Wf])/-?(e|in))")
_ENDINGS = word_set("euse enne elle esse essa ette ière trice triz innen")
_MIN_FOREIGN_CHARS = 4
_UNITS = word_set(
    "s sec second min minute h hr hour day week month year m metre meter cm km mile l ml dl litre liter "
    "gallon g gram kg kilogram mol mole"
)
_JOINED = word_set(
    "and/or on/off yes/no true/false stop/go start/stop input/output read/write send/receive client/server "
    "import/export buy/sell supply/demand profit/loss cost/benefit price/performance signal/noise"
)


class Slashes:
    def __init__(self, entries: Sequence[Entry]) -> None:
        files = defaultdict(list)
        for entry in entries:
            if entry.is_gloss and entry.term:
                files[entry.file].append(entry)
        # Only of the files that have English on one side and not on the other.
        self._has_english_terms = {
            file: english
            for file, cards in files.items()
            if any("/" in each.term + each.statement for each in cards)
            and (english := are_english(each.term for each in cards))
            != are_english(each.statement for each in cards)
        }

    def halves(self, text: str, entry: Entry, *, is_term: bool) -> list[str]:
        """What may be typed for a text with a slash, on one side of a vocabulary card."""
        if "/" not in text or entry.file not in self._has_english_terms:
            return []
        is_english = is_term == self._has_english_terms[entry.file]
        if not is_english and (forms := _gendered_forms(text)):
            return forms
        # A slash on both sides pairs the halves, as in "entrada/salida: entrance/exit".
        other = re.sub(r"\([^()]*\)", "", entry.statement if is_term else entry.term)
        if "/" in other and not _gendered_forms(other):
            return []
        halves = _alternatives(text, is_english=is_english)
        return [f"to {half.removeprefix('to ')}" for half in halves] if text.startswith("to ") else halves


def _gendered_forms(text: str) -> list[str]:
    """ "el/la profesor/a" is "el profesor" or "la profesora". Any other slash gives nothing."""
    forms = []
    for word in text.split():
        if "/" not in word:
            forms.append([word, word])
        elif word.casefold() in _ARTICLES:
            forms.append(word.split("/"))
        elif found := _FEMININE.fullmatch(word):
            forms.append([word.partition("/")[0], "".join(found.groups(""))])
        else:
            return []
    return [" ".join(words) for words in zip(*forms, strict=True)] if "/" in text else []


def _alternatives(text: str, *, is_english: bool) -> list[str]:
    """The halves of "bill/account", each of which is a whole answer."""
    halves = [half.strip() for half in text.removeprefix("to ").split("/")]
    lowered = [half.casefold() for half in halves]
    if len(halves) < 2 or not all(_is_whole(half, is_english=is_english) for half in halves):
        return []
    is_one_thing = (
        lowered[-1] in _UNITS or "/".join(lowered) in _JOINED or OPPOSITES.get(lowered[0]) == lowered[1]
    )
    return halves if not is_one_thing and (" / " in text or _are_parallel(lowered)) else []


def _is_whole(half: str, *, is_english: bool) -> bool:
    """Not an abbreviation, a number or an ending."""
    if not half or re.search(r"^-|\d|[^\s'-][A-Z]", half) or half in _ENDINGS:
        return False
    is_latin = re.search("[A-Za-z]", half)
    return not is_latin or len(half) >= (2 if is_english else _MIN_FOREIGN_CHARS)


def _are_parallel(halves: list[str]) -> bool:
    """In "bias/variance trade-off" the slash stands between two words, and not between two phrases."""
    words = [half.removeprefix("to ").split() for half in halves]
    return (
        all(len(each) == 1 for each in words)
        or len({each[0] for each in words}) == 1
        or len({each[-1] for each in words}) == 1
    )
