"""The declaration of an item's response, and the values that it can take."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from lxml.etree import _Element as Element

from quizzes.exchange import building

Number = int | Fraction
NUMBERS = ("float", "integer")


@dataclass(frozen=True, slots=True)
class Declaration:
    base_type: str
    cardinality: str
    correct: list[str]
    # Each key, whether its case counts, and its points.
    mapping: list[tuple[str, bool, Number]]
    otherwise: Number
    most: Fraction | None

    @classmethod
    def of(cls, element: Element) -> "Declaration":
        entries = [
            (
                plain(each.get("mapKey")),
                each.get("caseSensitive", "true") in ("true", "1"),
                number(each.get("mappedValue", "0")),
            )
            for each in element.iter("mapEntry")
        ]
        limits = next(element.iterchildren("mapping"), element)
        return cls(
            element.get("baseType", ""),
            element.get("cardinality", "single"),
            values_in(element, "correctResponse"),
            entries,
            number(limits.get("defaultValue", "0")),
            building.number(most) if (most := limits.get("upperBound")) else None,
        )

    @property
    def key(self) -> list[str]:
        return self.correct or [value for value, _case, points in self.mapping if points > 0]

    @property
    def correct_value(self) -> Any:
        return self.value(self.correct)

    def value(self, texts: Sequence[str]) -> Any:
        return value_of(texts, self.base_type, self.cardinality)

    def mapped(self, given: Any) -> Number:
        """Without the bounds, which would hide what each option is worth."""
        return sum(map(self._points, as_list(given)))

    def _points(self, value: Any) -> Number:
        for key, case_counts, points in self.mapping:
            if typed(key, self.base_type) == value or (not case_counts and key.lower() == str(value).lower()):
                return points
        return self.otherwise


@lru_cache(maxsize=1024)
def number(text: str) -> Number:
    """Most are whole, and as integers they add up ten times as fast."""
    value = building.number(text)
    return value.numerator if value.denominator == 1 else value


def as_list(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def plain(text: str | None) -> str:
    return " ".join((text or "").split())


def values_in(declaration: Element, tag: str) -> list[str]:
    return [
        plain(each.text) for holder in declaration.iterchildren(tag) for each in holder.iterchildren("value")
    ]


def value_of(texts: Sequence[str], base_type: str, cardinality: str) -> Any:
    if not texts or cardinality == "single":
        return typed(texts[0], base_type) if texts else None
    values = [typed(text, base_type) for text in texts]
    return values if cardinality == "ordered" else sorted(values)


def typed(text: str, base_type: str) -> Any:
    if base_type in NUMBERS:
        return number(text)
    if base_type == "boolean":
        return text in ("true", "1")
    return " ".join(sorted(text.split())) if base_type == "pair" else text
