"""The topic of each card."""

import re
from bisect import bisect_right
from collections import Counter

from quizzes.notes.heading_names import is_aspect, readable_case
from quizzes.notes.plain import without_markdown
from quizzes.notes.reading import Reading

_EXTENSION = re.compile(r"\.[A-Za-z]{1,8}$")


def topics(reading: Reading, file_name: str) -> list[str]:
    """One topic for each draft. A section with a single card is too small to draw a quiz from."""
    whole_file = _tidy(reading.title) or _EXTENSION.sub("", file_name)
    starts = sorted(reading.sections)
    names = [whole_file, *(_tidy(reading.sections[start]) or whole_file for start in starts)]
    nearest = [draft.topic or names[bisect_right(starts, draft.lines[0].number)] for draft in reading.drafts]
    sizes = Counter(nearest)
    return [name if sizes[name] > 1 else whole_file for name in nearest]


def _tidy(heading: str) -> str:
    return "" if is_aspect(heading) else readable_case(without_markdown(heading).strip(" :,;=*"))
