"""What reading a notes file gives."""

from dataclasses import asdict, dataclass
from typing import Any


class UnreadableNotes(Exception):
    """The file gives no cards. The message names the cause and what to do."""


@dataclass(frozen=True, slots=True)
class Flag:
    kind: str
    blocks: bool
    message: str


@dataclass(frozen=True, slots=True)
class Card:
    front: str
    back: str
    file: str
    line: int
    topic: str = ""
    flags: tuple[Flag, ...] = ()

    @property
    def blocked(self) -> bool:
        return any(flag.blocks for flag in self.flags)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class SkippedLine:
    """A line with text that is part of no card."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Notes:
    cards: tuple[Card, ...]
    skipped: tuple[SkippedLine, ...]
