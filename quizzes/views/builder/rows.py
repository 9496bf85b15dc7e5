"""A row of the builder is a section's heading, a rule or a fixed question."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from django.forms.renderers import Jinja2
from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from quizzes.calculations.problem import PARTS
from quizzes.ids import optional_id
from quizzes.models import Level, Question, Slot, Topic
from quizzes.services.capacity import MAX_QUESTIONS
from quizzes.views.kind_names import KIND_NAMES


class Lookup:
    """What rows refer to, loaded once for all of them."""

    def __init__(self, topics: list[Topic], questions: Mapping[int, Question]) -> None:
        self.topics, self.questions = {topic.pk: topic for topic in topics}, questions
        self._options = format_html_join(
            "", '<option value="{}">{}</option>', ((t.pk, t.title) for t in topics)
        )

    def topic_options(self, chosen: int | None) -> SafeString:
        """Django's Select renders a template for each option, which is too slow for hundreds in each row."""
        options = self._options.replace(f'<option value="{chosen}">', f'<option value="{chosen}" selected>')
        return format_html('<option value="">{}</option>{}', _("Any topic"), mark_safe(options))


class Row(forms.Form):
    name: ClassVar[str]
    use_required_attribute = False
    # A page has hundreds of these fields, and Jinja draws them far faster.
    default_renderer = Jinja2()

    def __init__(self, data: QueryDict, key: str, lookup: Lookup) -> None:
        super().__init__(data, prefix=key)
        self.key, self.lookup = key, lookup
        self.shortfalls: list[str] = []
        self.supplies: list[tuple[object, int]] = []
        self.measured: list[tuple[object, dict[str, float]]] = []

    @property
    def template(self) -> str:
        return f"builder/{self.name}.html"

    @property
    def problems(self) -> list[str]:
        mistyped = [f"{field.label}: {error}" for field in self for error in field.errors]
        return [*mistyped, *self.shortfalls]

    def slots(self, section: str) -> list[Slot]:
        """Of a valid row."""
        return []


class SectionRow(Row):
    name = "section"
    heading = forms.CharField(label=_("Section heading"), max_length=200, required=False)


class QuestionsRow(Row):
    points = forms.DecimalField(
        label=_("Points each"), min_value=Decimal("0.01"), max_value=1000, decimal_places=2
    )
    level = forms.ChoiceField(label=_("Level"), choices=Level.choices, required=False)
    as_choice = forms.BooleanField(label=_("Ask calculations with options"), required=False)

    def _slot(self, section: str, kind: str, **fields: Any) -> Slot:
        data = self.cleaned_data
        return Slot(
            section=section,
            kind=kind,
            parts=PARTS if kind == "parts" else 1,
            points=data["points"],
            level=data["level"] or Level.MEDIUM,
            as_choice=data["as_choice"],
            **fields,
        )


class RuleRow(QuestionsRow):
    """With "of them numeric" it is two slots, so that every student gets as many of each kind."""

    name = "rule"
    count = forms.IntegerField(label=_("Questions"), min_value=1, max_value=MAX_QUESTIONS)
    topic = optional_id(label=_("Topic"))
    kind = forms.ChoiceField(label=_("Kind"), choices=list(KIND_NAMES.items()))
    numeric = forms.IntegerField(label=_("Of them numeric"), min_value=0, required=False)
    only_reserved = forms.BooleanField(label=_("Only questions reserved for exams"), required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("topic") is not None and data["topic"] not in self.lookup.topics:
            self.add_error("topic", _("Choose one of the course's topics."))
        if (data.get("numeric") or 0) > data.get("count", MAX_QUESTIONS):
            self.add_error("numeric", _("That is more than the rule has questions."))
        return data

    def topic_options(self) -> SafeString:
        self.is_valid()
        return self.lookup.topic_options(self.cleaned_data.get("topic"))

    def slots(self, section: str) -> list[Slot]:
        data = self.cleaned_data
        numeric = 0 if data["kind"] == "numeric" else data["numeric"] or 0
        topic = self.lookup.topics.get(data["topic"])
        return [
            self._slot(section, kind, count=count, topic=topic, only_reserved=data["only_reserved"])
            for kind, count in ((data["kind"], data["count"] - numeric), ("numeric", numeric))
            if count
        ]


class FixedRow(QuestionsRow):
    name = "fixed"
    question = optional_id()

    @property
    def picked(self) -> Question | None:
        self.is_valid()
        return self.lookup.questions.get(self.cleaned_data.get("question", 0))

    def slots(self, section: str) -> list[Slot]:
        question = self.picked
        kind, topic = (question.kind, question.topic) if question else ("choice", None)
        return [self._slot(section, kind, count=1, is_fixed=True, question=question, topic=topic)]
