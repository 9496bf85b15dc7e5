"""The built-in machine-learning course, read from its data files: one a topic."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from quizzes.kinds.choice import Choice
from quizzes.kinds.options import Option
from quizzes.kinds.values import About, Source


@dataclass(frozen=True, slots=True, eq=False)
class KnownConcept:
    term: str
    aliases: tuple[str, ...]
    # What sort of thing it is. Wrong options are of the key's sort.
    sort: str
    definition: str
    explanation: str
    # For each concept that it is confused with, how the two differ.
    confused_with: Mapping[str, str]
    broader: tuple[str, ...]
    # Concepts that its definition partly fits as well, so that they are never its wrong options.
    overlaps: tuple[str, ...]
    # Concepts that are surely no kind of it. Not being listed as a kind proves too little.
    not_kinds: tuple[str, ...]
    calculations: tuple[str, ...]
    formula: str
    topic: str
    source: Source

    @property
    def name(self) -> str:
        """The term without the brackets that say which sense is meant."""
        return self.term.partition(" (")[0]

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@dataclass(frozen=True, slots=True)
class Sequence:
    concept: str
    stem: str
    steps: tuple[str, ...]
    explanation: str


@dataclass(frozen=True, slots=True)
class Event:
    year: int
    text: str


@dataclass(frozen=True, slots=True)
class KnownTopic:
    id: str
    title: str
    concepts: tuple[KnownConcept, ...]
    # The key comes first.
    questions: tuple[Choice, ...]
    sequences: tuple[Sequence, ...]
    events: tuple[Event, ...]


@cache
def topics() -> tuple[KnownTopic, ...]:
    folder = files("quizzes.library") / "machine_learning"
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".toml"))
    return tuple(read_topic(name, (folder / name).read_text(encoding="utf-8")) for name in names)


@cache
def concepts() -> tuple[KnownConcept, ...]:
    return tuple(concept for topic in topics() for concept in topic.concepts)


@cache
def by_term() -> Mapping[str, KnownConcept]:
    return {concept.term: concept for concept in concepts()}


def read_topic(file: str, text: str) -> KnownTopic:
    data = tomllib.loads(text)
    title = data["title"]
    lines = [number for number, line in enumerate(text.splitlines(), 1) if line == "[[concepts]]"]
    return KnownTopic(
        id=re.sub(r"^\d+-|\.toml$", "", file),
        title=title,
        concepts=tuple(
            _concept(each, title, Source(file, line))
            for each, line in zip(data["concepts"], lines, strict=True)
        ),
        questions=tuple(_question(each, title) for each in data.get("questions", ())),
        sequences=tuple(
            Sequence(**{**each, "steps": tuple(each["steps"])}) for each in data.get("sequences", ())
        ),
        events=tuple(Event(**each) for each in data.get("events", ())),
    )


def _concept(data: dict[str, Any], topic: str, source: Source) -> KnownConcept:
    names = ("aliases", "broader", "overlaps", "not_kinds", "calculations")
    lists = {name: tuple(data.get(name, ())) for name in names}
    return KnownConcept(**{"formula": "", **data, **lists}, topic=topic, source=source)


def _question(data: dict[str, Any], topic: str) -> Choice:
    (key, why), wrong = data["right"], data["wrong"]
    options = (Option(key, True, why), *(Option(text, False, feedback) for text, feedback in wrong))
    return Choice(data["stem"], options, About(explanation=why, concept=data["concept"], topic=topic))
