"""The topic of each card."""

import re
from bisect import bisect_right
from collections import Counter

from quizzes.notes.plain import without_markdown
from quizzes.notes.reading import Reading

_EXTENSION = re.compile(r"\.[A-Za-z]{1,8}$")
# In brackets, or with no vowel, a short word in capitals is an abbreviation.
_ABBREVIATION = re.compile(r"\([A-Z]{2,5}\)|[B-DF-HJ-NP-TV-XZ]{2,5}\W?|[IVX]{1,4}\W?|\S*\d\S*")


def topics(reading: Reading, file_name: str) -> list[str]:
    """One topic for each draft. A section with a single card is too small to draw a quiz from."""
    whole_file = _tidy(reading.title) or _EXTENSION.sub("", file_name)
    starts = sorted(reading.sections)
    names = [whole_file, *(_tidy(reading.sections[start]) or whole_file for start in starts)]
    nearest = [names[bisect_right(starts, draft.lines[0].number)] for draft in reading.drafts]
    sizes = Counter(nearest)
    return [name if sizes[name] > 1 else whole_file for name in nearest]


def in_capitals(text: str) -> bool:
    capitals = sum(map(str.isupper, text))
    return capitals > 5 and capitals >= 4 * sum(map(str.islower, text))


def readable_case(heading: str) -> str:
    if not in_capitals(heading):
        return heading
    text = " ".join(word if _ABBREVIATION.fullmatch(word) else word.lower() for word in heading.split())
    return text[0].upper() + text[1:]


def _tidy(heading: str) -> str:
    return readable_case(without_markdown(heading).strip(" :,;=*"))
