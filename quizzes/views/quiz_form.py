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
from quizzes.services.quizzes import QuizSettings

KIND_NAMES = {"choice": _("Multiple choice"), "numeric": _("Numeric"), "parts": _("Three-part problems")}


class SettingsForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    minutes = forms.IntegerField(
        label=_("Time limit in minutes"),
        min_value=1,
        max_value=10_080,
        required=False,
        help_text=_("Empty for none."),
    )
    attempts_allowed = forms.IntegerField(
        label=_("Attempts"),
        min_value=1,
        max_value=100,
        required=False,
        initial=1,
        help_text=_("Empty for any number. The best one counts."),
    )
    keys_released = forms.TypedChoiceField(
        label=_("Students see the right answers and explanations"),
        choices=[(True, _("As soon as they submit")), (False, _("When I release them, as for an exam"))],
        coerce=lambda text: text == "True",
        initial=True,
        widget=forms.RadioSelect,
    )
    allows_expressions = forms.BooleanField(
        label=_("Students may type their working, such as 20/(20+10), for a number"),
        required=False,
        initial=True,
    )

    def __init__(self, data: QueryDict | None, quiz: Quiz | None) -> None:
        super().__init__(
            data, initial={name: getattr(quiz, name) for name in self.base_fields} if quiz else None
        )

    def settings(self) -> QuizSettings:
        return QuizSettings(**self.cleaned_data)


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
        self.kinds = {kind: name for kind, name in KIND_NAMES.items() if capacity.of(kind, [None])}
        self._available: dict[Topic | None, dict[str, int]] = {}
        for topic in [None, *course.topics.order_by("title")]:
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

    def slots(self) -> list[Slot]:
        return [
            Slot(
                topic=topic,
                kind=kind,
                count=count,
                parts=PARTS if kind == "parts" else 1,
                level=self.cleaned_data["level"] or Level.MEDIUM,
                as_choice=self.cleaned_data["as_choice"],
            )
            for kind in KIND_NAMES
            for topic in self._available
            if (count := self.cleaned_data.get(_name(topic, kind)))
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
