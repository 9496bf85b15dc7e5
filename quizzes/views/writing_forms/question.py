"""What the forms of all kinds share: the stem, the topic, and a table for the key."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from quizzes.kinds.values import Json
from quizzes.models import Topic
from quizzes.views.pages import LinesField

MAX_TEXT = 100_000
SPARE_ROWS = 2
FEWEST_ROWS = 5


def text_field(label: Any, rows: int, hint: Any = "", *, required: bool = True) -> LinesField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return LinesField(label=label, max_length=MAX_TEXT, required=required, widget=widget, help_text=hint)


class QuestionForm(forms.Form):
    """As it is, this is the form for an essay."""

    stem = text_field(_("Question"), 3, _("Markdown, with mathematics between $ signs."))
    explanation = text_field(
        _("Explanation"), 3, _("Optional. Students see it with the right answer."), required=False
    )
    topic = forms.CharField(
        label=_("Topic"), max_length=Topic.TITLE_LENGTH, widget=forms.TextInput({"list": "topics"})
    )

    def __init__(self, data: QueryDict | None, old: Json) -> None:
        super().__init__(data, initial=dict(old))
        self.old = old
        self.prepare(old)

    def prepare(self, old: Json) -> None:
        """Fills in the fields that hold the key."""

    def key(self, data: dict[str, Any]) -> Json:
        return {}

    def to_json(self) -> Json:
        common = {name: self.cleaned_data[name] for name in ("stem", "explanation", "topic")}
        return {**self.old, **common, **self.key(self.cleaned_data)}

    def key_fields(self) -> list[BoundField]:
        return [
            self[name]
            for name in self.fields
            if name in self.declared_fields and name not in QuestionForm.declared_fields
        ]


def _cell(column: str, label: Any, row: int) -> forms.Field:
    named = {"aria-label": f"{label} {row}"}
    if column == "correct":
        return forms.BooleanField(required=False, widget=forms.CheckboxInput(named))
    named["placeholder"] = label
    if column in ("weight", "credit", "tolerance", "gap"):
        return forms.CharField(required=False, max_length=50, widget=forms.TextInput(named))
    widget = forms.Textarea({**named, "dir": "auto", "rows": 1})
    return LinesField(required=False, max_length=MAX_TEXT, widget=widget)


class RowsForm(QuestionForm):
    """The key is a table, in which empty rows do not count."""

    columns: dict[str, Any]
    rows_in: str
    rows_hint: Any

    def prepare(self, old: Json) -> None:
        self.old_rows: list[Json] = old.get(self.rows_in, [])
        self.row_count = max(FEWEST_ROWS, len(self.old_rows) + SPARE_ROWS)
        for row in range(self.row_count):
            for name, label in self.columns.items():
                self.fields[f"{name}-{row}"] = _cell(name, label, row + 1)
                if row < len(self.old_rows):
                    self.initial[f"{name}-{row}"] = self.old_rows[row].get(name)

    def rows(self) -> Iterator[list[BoundField]]:
        return ([self[f"{name}-{row}"] for name in self.columns] for row in range(self.row_count))

    def filled_rows(self, data: dict[str, Any]) -> list[Json]:
        rows = ({name: data[f"{name}-{row}"] for name in self.columns} for row in range(self.row_count))
        return [row for row in rows if any(row.values())]
