"""What a course's categories and letters must be like. Each check gives its first fault, or ""."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

MAX_ROWS = 30


def fault_in_categories(rows: Sequence[Mapping[str, Any]]) -> str:
    if _repeats([row["title"].casefold() for row in rows]):
        return _("Two categories have the same name.")
    if _repeats([row["takes"] for row in rows if row["takes"]]):
        return _("Two categories take the same quizzes. Change one of them to “Those I put in it”.")
    if rows and not any(row["weight"] for row in rows):
        return _("Give at least one category a weight above 0.")
    return ""


def fault_in_letters(rows: Sequence[Mapping[str, Any]]) -> str:
    if _repeats([row["letter"] for row in rows]):
        return _("A letter is there twice.")
    if _repeats([row["least"] for row in rows]):
        return _("Two letters start at the same percentage.")
    if rows and all(row["least"] for row in rows):
        return _("The lowest letter must start at 0, so that every total has one.")
    return ""


def _repeats(values: Sequence[object]) -> bool:
    return len(set(values)) < len(values)
