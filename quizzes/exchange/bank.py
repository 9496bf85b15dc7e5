"""What reading and writing a question bank give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from quizzes.kinds import Content, Single
from quizzes.notes.cards import Picture

# Between the levels of a topic's title, where a bank has categories within categories.
LEVEL = " / "
MAX_LEVELS = 50
MAX_TOPIC = 200


class UnreadableBank(Exception):
    """The file gives no questions. The message names the cause and what to do."""


class Skip(Exception):
    """One question cannot be carried over. The message says why."""


@dataclass(frozen=True, slots=True)
class Remark:
    """What was left out or changed."""

    place: str
    name: str
    reason: str
    is_skipped: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {'skipped' if self.is_skipped else 'changed'} “{self.name}”: {self.reason}"


@dataclass(frozen=True, slots=True)
class Imported:
    question: Single
    fingerprint: str
    # It refers to something that the file does not hold, so a person should look at it.
    is_incomplete: bool = False
    # The same for questions of which an attempt should draw only one.
    family: str = ""


@dataclass(frozen=True, slots=True)
class Bank:
    format: str
    questions: Sequence[Imported]
    pictures: Mapping[str, Picture]
    remarks: Sequence[Remark]


@dataclass(frozen=True, slots=True)
class Written:
    content: bytes
    count: int
    remarks: Sequence[Remark]


def by_reason(remarks: Iterable[Remark]) -> list[list[Remark]]:
    """Those about skipped questions come first."""
    groups: dict[tuple[bool, str], list[Remark]] = {}
    for remark in sorted(remarks, key=lambda remark: not remark.is_skipped):
        groups.setdefault((remark.is_skipped, remark.reason), []).append(remark)
    return list(groups.values())


def within_section(levels: tuple[str, ...], title: str) -> tuple[str, ...]:
    if len(levels) == MAX_LEVELS:
        raise UnreadableBank(
            f"The file has sections more than {MAX_LEVELS} deep. Export the bank with fewer."
        )
    return (*levels, title.strip()[-MAX_TOPIC:])


def name_of(question: Content) -> str:
    return question.about.concept or opening_of(question.stem)


def opening_of(text: str) -> str:
    words = " ".join(text[:400].split("![")[0].split()) or "Question"
    return words if len(words) <= 60 else f"{words[:59].rstrip()}…"
