"""What reading a notes file gives."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from typing import Any, Literal

# What a card's `line` counts.
Unit = Literal["line", "page", "slide", "row", "paragraph", "card"]

# How a text refers to one of its note's pictures: the description, and the picture's digest.
PICTURE = re.compile(r"!\[([^\[\]\n]*)\]\(/pictures/([0-9a-f]{64})\)")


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
class Picture:
    content: bytes
    media_type: str

    @property
    def digest(self) -> str:
        return sha256(self.content).hexdigest()


@dataclass(frozen=True, slots=True)
class Notes:
    cards: tuple[Card, ...]
    skipped: tuple[SkippedLine, ...]
    unit: Unit = "line"
    # The layout that was used, and the names of those that can be picked instead, each with its label.
    layout: str = ""
    layouts: Mapping[str, str] = field(default_factory=dict)
    # By digest: those that the cards refer to.
    pictures: Mapping[str, Picture] = field(default_factory=dict)
