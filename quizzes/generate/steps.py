"""Cards that are the numbered steps of one process: "Brewing, step 3: Boil the wort"."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from quizzes.generate.entries import Entry

_STEP = re.compile(
    r"(?P<process>\w.{2,60}?)[\s,:–—-]+(?:step|stage|phase) (?P<number>\d{1,2})"
    r" ?[:.–—-] (?P<title>.{3,90}?)[:.]?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Step:
    entry: Entry
    process: str
    number: int
    title: str


def processes_of(entries: Iterable[Entry]) -> dict[Entry, dict[int, Step]]:
    """For each step's card, all the steps of its process by number."""
    written = defaultdict(list)
    for entry in entries:
        found = _STEP.fullmatch(entry.concept.front.strip())
        if found and found["title"].count("(") == found["title"].count(")"):
            step = Step(entry, found["process"], int(found["number"]), found["title"])
            written[entry.file, step.process.casefold()].append(step)
    processes = {}
    for steps in written.values():
        numbered = {step.number: step for step in steps}
        # With a number or a title used twice, the order is not known.
        if len(numbered) == len({step.title.casefold() for step in steps}) == len(steps):
            processes.update(dict.fromkeys((step.entry for step in steps), numbered))
    return processes
