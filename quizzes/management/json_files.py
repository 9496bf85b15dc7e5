"""Banks of questions and groups of synonyms, read from JSON for a command."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import CommandError

from quizzes import kinds
from quizzes.generate.audit import Group
from quizzes.kinds.choice import Choice
from quizzes.kinds.values import InvalidQuestion

Item = TypeVar("Item")

MAX_BYTES = 100 << 20
_OPENING_BYTES = 64
_NEXT_VALUE = re.compile(r"\S")


def is_bank(path: Path) -> bool:
    opening = _decoded(_read(path, _OPENING_BYTES), "ignore")
    return path.suffix.lower() in (".json", ".jsonl") or bool(re.match(r'\s*\{\s*"', opening))


def questions_in(path: Path) -> list[kinds.Content]:
    return _items(path, _question, "question", "Give what `generate --format json` prints, or an API page.")


def groups_in(path: Path) -> list[Group]:
    return _items(path, _group, "group", 'Each line is {"members": [{"file": ..., "line": ...}, ...]}.')


def _question(data: Any) -> kinds.Content:
    question = kinds.from_json(data)
    options = question.options if isinstance(question, Choice) else ()
    texts = (question.stem, *(option.text for option in options))
    if not all(isinstance(text, str) for text in texts) or any(
        type(option.correct) is not bool for option in options
    ):
        raise InvalidQuestion("Stems and options must be texts, and `correct` true or false.")
    return question


def _group(data: Any) -> Group:
    group = Group(
        tuple((str(each["file"]), int(each["line"])) for each in data["members"]), "relation" in data
    )
    if group.is_kind_of and len(group.members) != 2:
        raise InvalidQuestion("A group with a `relation` has two members: the narrower, then the broader.")
    return group


def _items(path: Path, build: Callable[[Any], Item], what: str, advice: str) -> list[Item]:
    items = []
    for number, data in enumerate(_objects(path), 1):
        try:
            items.append(build(data))
        except InvalidQuestion as problem:
            raise CommandError(f"{path}: {what} {number}: {problem}") from None
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise CommandError(f"{path}: item {number} is not a {what}. {advice}") from None
    if not items:
        raise CommandError(f"{path}: There is no {what} in it. {advice}")
    return items


def _objects(path: Path) -> Iterator[Any]:
    """The values one after another, with a page's results or a list's items in their place."""
    data = _read(path, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise CommandError(f"{path}: The file is larger than {MAX_BYTES >> 20} MB. Split it.")
    decoder, end = json.JSONDecoder(), 0
    try:
        text = _decoded(data, "strict")
        while start := _NEXT_VALUE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            value = value.get("results", value) if isinstance(value, dict) else value
            yield from value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as problem:
        raise CommandError(f"{path}: This is not JSON: {problem}") from None


def _decoded(data: bytes, errors: str) -> str:
    return data.decode(json.detect_encoding(data), errors)


def _read(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as problem:
        raise CommandError(f"{path}: {problem.strerror}") from None
