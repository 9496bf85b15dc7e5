"""What the kinds with options share."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizzes.kinds.number_text import exact, parse_key
from quizzes.kinds.values import (
    InvalidQuestion,
    Json,
    Reading,
    Source,
    Value,
    WrongValueType,
    source_from_json,
)


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    correct: bool = False
    feedback: str = ""
    source: Source | None = None
    # The share of the credit that picking it earns, where that is not the kind's usual one.
    weight: Fraction | None = None

    def to_json(self) -> Json:
        data = {"text": self.text, "correct": self.correct, "feedback": self.feedback}
        if self.weight is not None:
            data["weight"] = exact(self.weight)
        return data | {"source": self.source.to_json()} if self.source else data


def letter(index: int) -> str:
    return chr(ord("A") + index) if index < 26 else str(index + 1)


def options_from_json(data: Json) -> tuple[Option, ...]:
    return tuple(
        Option(
            each["text"],
            each.get("correct", False),
            each.get("feedback", ""),
            source_from_json(each),
            parse_key(each["weight"], "weight") if each.get("weight") else None,
        )
        for each in data.get("options", ())
    )


def require_distinct(texts: Iterable[str], what: str) -> None:
    plain = [" ".join(text.split()) for text in texts]
    if len(plain) < 2:
        raise InvalidQuestion(f"The question needs at least two {what}.")
    if len(set(plain)) < len(plain):
        raise InvalidQuestion(f"Two {what} have the same text.")


def read_picks(shown: Json, value: Value, places: int | None = None) -> Reading:
    """A list of options' indices. With `places` it has that length, and null leaves a place empty."""
    if value is None:
        return Reading()
    options: Sequence[str] = shown["options"]
    if not (
        isinstance(value, list)
        and (len(value) == places or (places is None and len(value) <= len(options)))
        and all(
            (type(each) is int and 0 <= each < len(options)) or (each is None and places) for each in value
        )
    ):
        length = f"a list of {places} items, each null or" if places else "a list, each item of which is"
        raise WrongValueType(f"The value must be {length} an option's index from 0 to {len(options) - 1}.")
    picked = [options[each] for each in value if isinstance(each, int)]
    return Reading(json.dumps(value), "; ".join(picked)) if picked else Reading()


def picks_in(reading: Reading) -> list[int | None]:
    return json.loads(reading.value) if reading.value else []
