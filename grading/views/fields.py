"""The fields in which each kind of question is answered, and their values in a plain form post."""

import json
from collections.abc import Iterator

from django.http import QueryDict

from quizzes.ids import ids_in
from quizzes.kinds.values import Json, Value

# sitting.js knows these too.
FIELDS = {
    "choice": "one",
    "true_false": "one",
    "multiple": "many",
    "matching": "picks",
    "ordering": "picks",
    "numeric": "text",
    "short": "text",
    "essay": "text",
    "cloze": "texts",
}
# Longer options, or ones with markup, do not fit a drop-down and are listed above it.
_LONGEST_IN_A_MENU = 32


def is_blank(value: Value) -> bool:
    values = value if isinstance(value, list) else [value]
    return all(each is None or not str(each).strip() for each in values)


def with_fields(question: Json) -> Json:
    value, options = question["value"], question["options"]
    field = FIELDS[question["kind"]]
    extra: Json = {"field": field, "saved": json.dumps(value), "is_blank": is_blank(value)}
    if field in ("picks", "texts"):
        count = question.get("gap_count") or len(question.get("prompts") or options)
        # The API takes a bare text for a single gap.
        values = [value] if isinstance(value, str) else value or [None] * count
        extra["places"] = list(zip(question.get("prompts", [""] * count), values, strict=True))
        extra["lists_options"] = any(
            len(each["text"]) > _LONGEST_IN_A_MENU or set(each["text"]) & set("$`![") for each in options
        )
    return question | extra


def changed_values(post: QueryDict, questions: list[Json]) -> Iterator[tuple[int, Value]]:
    """Untouched fields must not undo another tab's saves, so each is compared with what its page had."""
    for question in questions:
        position = question["position"]
        try:
            saved = json.loads(post.get(f"saved-{position}", ""))
        except (ValueError, RecursionError):
            continue
        value = _value(FIELDS[question["kind"]], post.getlist(f"answer-{position}"))
        if value != saved and not (is_blank(value) and is_blank(saved)):
            yield position, value


def _value(field: str, texts: list[str]) -> Value:
    match field:
        case "one":
            return next(iter(ids_in(texts)), None)
        case "many":
            ticked: list[int | None] = [*ids_in(texts)]
            return ticked
        case "picks":
            return [next(iter(ids_in([text])), None) for text in texts]
        case "texts":
            return texts
    return "".join(texts).replace("\r\n", "\n")
