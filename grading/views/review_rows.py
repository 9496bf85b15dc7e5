"""What was given beside what is right, for the kinds that are typed, matched or ordered."""

from dataclasses import dataclass

from quizzes import kinds
from quizzes.exchange.keys import key_rows
from quizzes.kinds.values import Json
from quizzes.notes.escaping import escaped


@dataclass(frozen=True)
class Row:
    label: str
    # Markdown, as `right` is.
    given: str
    right: str = ""
    # None where keys are hidden, and for a gap unless all are right.
    is_right: bool | None = None


def review_rows(question: Json, *, with_keys: bool) -> list[Row]:
    """Takes a question that has been through `with_fields`."""
    if "places" not in question:
        return []
    picks = question["field"] == "picks"
    keys = [right for _label, right in key_rows(kinds.from_json(question))] if with_keys else []
    rows = []
    for index, (prompt, value) in enumerate(question["places"]):
        given = "" if value is None else question["options"][value]["text"] if picks else escaped(value)
        right = keys[index] if keys else ""
        is_right = given == right if keys and picks else question.get("credit") == 1 or None
        rows.append(Row(prompt or f"({index + 1})", given, right, is_right))
    return rows
