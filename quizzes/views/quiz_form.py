"""The quiz builder: settings, and how many questions of each kind to draw from each topic."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from quizzes.calculations.problem import PARTS
from quizzes.models import Course, Level, Question, Quiz, Slot, Topic
from quizzes.services.capacity import MAX_QUESTIONS, Capacity
from quizzes.views.kind_names import KIND_NAMES

# These get a column beside the topics. The other kinds get a row each.
BY_TOPIC = ("choice", "numeric")


@dataclass(frozen=True)
class Cell:
    field: BoundField
    available: int


class CountsForm(forms.Form):
    level = forms.ChoiceField(label=_("Level of the calculations"), choices=Level.choices, required=False)
    as_choice = forms.BooleanField(
        label=_("Offer options, where students would type a number"), required=False
    )

    def __init__(self, data: QueryDict | None, course: Course, quiz: Quiz | None) -> None:
        slots = list(quiz.slots.all()) if quiz else []
        initial = (
            {"level": slots[0].level, "as_choice": slots[0].as_choice} if slots else {"level": Level.MEDIUM}
        )
        super().__init__(data, initial=initial)
        capacity = Capacity(Question.objects.in_use().filter(course=course))
        counts = {(slot.topic_id, slot.kind): slot.count for slot in slots}
        present = [kind for kind in KIND_NAMES if capacity.of(kind, [None])]
        self.kinds = {kind: KIND_NAMES[kind] for kind in present if kind in BY_TOPIC}
        self.other_kinds = {kind: capacity.of(kind, [None]) for kind in present if kind not in BY_TOPIC}
        self._topics = {str(topic.pk): topic for topic in course.topics.order_by("title")}
        for kind, most in self.other_kinds.items():
            slot = next((slot for slot in slots if slot.kind == kind), None)
            self.fields[_name(None, kind)] = _count_field(None, kind, most, slot.count if slot else None)
            topics = [
                (pk, topic.title) for pk, topic in self._topics.items() if capacity.of(kind, [topic.pk])
            ]
            self.fields[f"{kind}-topic"] = forms.ChoiceField(
                choices=[("", _("Any topic")), *topics],
                required=False,
                initial=slot and slot.topic_id,
                widget=forms.Select({"aria-label": f"{_('Topic')}: {KIND_NAMES[kind]}"}),
            )
        self._available: dict[Topic | None, dict[str, int]] = {}
        for topic in [None, *self._topics.values()]:
            topic_id = topic.pk if topic else None
            available = {kind: capacity.of(kind, [topic_id]) for kind in self.kinds}
            if any(available.values()):
                self._available[topic] = available
            for kind, most in available.items():
                if most:
                    self.fields[_name(topic, kind)] = _count_field(
                        topic, kind, most, counts.get((topic_id, kind))
                    )

    def rows(self) -> Iterator[tuple[Topic | None, list[Cell | None]]]:
        for topic, available in self._available.items():
            yield (
                topic,
                [Cell(self[_name(topic, kind)], most) if most else None for kind, most in available.items()],
            )

    def other_rows(self) -> Iterator[tuple[object, BoundField, Cell]]:
        for kind, most in self.other_kinds.items():
            yield KIND_NAMES[kind], self[f"{kind}-topic"], Cell(self[_name(None, kind)], most)

    def slots(self) -> list[Slot]:
        data = self.cleaned_data
        wanted = [
            (kind, topic, data.get(_name(topic, kind))) for kind in self.kinds for topic in self._available
        ]
        wanted += [
            (kind, self._topics.get(data[f"{kind}-topic"]), data[_name(None, kind)])
            for kind in self.other_kinds
        ]
        return [
            Slot(
                topic=topic,
                kind=kind,
                count=count,
                parts=PARTS if kind == "parts" else 1,
                level=self.cleaned_data["level"] or Level.MEDIUM,
                as_choice=self.cleaned_data["as_choice"],
            )
            for kind, topic, count in wanted
            if count
        ]


def _name(topic: Topic | None, kind: str) -> str:
    return f"{kind}-{topic.pk if topic else 'any'}"


def _count_field(topic: Topic | None, kind: str, most: int, initial: int | None) -> forms.IntegerField:
    attributes: dict[str, Any] = {
        "aria-label": f"{KIND_NAMES[kind]}: {topic.title if topic else _('Any topic')}",
        "placeholder": "0",
        "data-count": PARTS if kind == "parts" else 1,
    }
    return forms.IntegerField(
        min_value=0,
        max_value=min(most, MAX_QUESTIONS),
        required=False,
        initial=initial,
        widget=forms.NumberInput(attributes),
    )
