"""A form for each kind of question. Each turns its fields into the question's JSON, and back."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from quizzes.kinds.cloze import GAP
from quizzes.kinds.number_reading import read_number
from quizzes.kinds.values import InvalidQuestion, Json
from quizzes.models import Topic
from quizzes.views.pages import LinesField
from quizzes.views.tolerance_fields import ToleranceField

MAX_TEXT = 100_000
SPARE_ROWS = 2
FEWEST_ROWS = 5


def _text(label: Any, rows: int, hint: Any = "", *, required: bool = True) -> LinesField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return LinesField(label=label, max_length=MAX_TEXT, required=required, widget=widget, help_text=hint)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


class QuestionForm(forms.Form):
    """As it is, this is the form for an essay."""

    stem = _text(_("Question"), 3, _("Markdown, with mathematics between $ signs."))
    explanation = _text(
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
        return [self[name] for name in self.declared_fields if name not in QuestionForm.declared_fields]


class RowsForm(QuestionForm):
    """The key is a table, in which empty rows do not count."""

    columns: dict[str, Any]
    rows_in: str

    def prepare(self, old: Json) -> None:
        self.old_rows: list[Json] = old.get(self.rows_in, [])
        self.row_count = max(FEWEST_ROWS, len(self.old_rows) + SPARE_ROWS)
        for row in range(self.row_count):
            for name, label in self.columns.items():
                attributes = {
                    "aria-label": f"{label} {row + 1}",
                    "placeholder": label,
                    "dir": "auto",
                    "rows": 1,
                }
                self.fields[f"{name}-{row}"] = (
                    forms.BooleanField(
                        required=False, widget=forms.CheckboxInput({"aria-label": f"{label} {row + 1}"})
                    )
                    if name == "correct"
                    else LinesField(required=False, max_length=MAX_TEXT, widget=forms.Textarea(attributes))
                )
                if row < len(self.old_rows):
                    self.initial[f"{name}-{row}"] = self.old_rows[row].get(name)

    def rows(self) -> Iterator[list[BoundField]]:
        return ([self[f"{name}-{row}"] for name in self.columns] for row in range(self.row_count))

    def filled_rows(self, data: dict[str, Any]) -> list[Json]:
        rows = ({name: data[f"{name}-{row}"] for name in self.columns} for row in range(self.row_count))
        return [row for row in rows if any(row.values())]


class OptionsForm(RowsForm):
    columns = {"correct": _("Right"), "text": _("Option"), "feedback": _("Feedback")}
    rows_in = "options"

    def key(self, data: dict[str, Any]) -> Json:
        rows = self.filled_rows(data)
        if not all(row["text"] for row in rows):
            raise InvalidQuestion(str(_("A row has a tick or feedback, but no option.")))
        sources = {row["text"]: row.get("source") for row in self.old_rows}
        return {"options": [{**row, "source": sources.get(row["text"])} for row in rows]}


class MatchingForm(RowsForm):
    columns = {"prompt": _("Prompt"), "match": _("Its match")}
    rows_in = "pairs"

    def prepare(self, old: Json) -> None:
        super().prepare(
            {"pairs": [*old.get("pairs", ()), *({"match": each} for each in old.get("extra", ()))]}
        )

    def key(self, data: dict[str, Any]) -> Json:
        rows = self.filled_rows(data)
        if not all(row["match"] for row in rows):
            raise InvalidQuestion(
                str(_("Each prompt needs its match. A match without a prompt is a spare option."))
            )
        return {
            "pairs": [row for row in rows if row["prompt"]],
            "extra": [row["match"] for row in rows if not row["prompt"]],
        }


class TrueFalseForm(QuestionForm):
    truth = forms.ChoiceField(
        label=_("The statement is"),
        choices=[("True", _("True")), ("False", _("False"))],
        widget=forms.RadioSelect,
    )

    def prepare(self, old: Json) -> None:
        self.initial["truth"] = next(
            (each["text"] for each in old.get("options", ()) if each["correct"]), None
        )

    def key(self, data: dict[str, Any]) -> Json:
        if data["truth"] == self.initial["truth"]:
            return {}
        return {"options": [{"text": text, "correct": text == data["truth"]} for text in ("True", "False")]}


class ShortForm(QuestionForm):
    accepted = _text(_("Accepted answers"), 3, _("One a line. Any other answer waits for you to judge it."))
    exact = forms.BooleanField(label=_("Spelling counts"), required=False)

    def prepare(self, old: Json) -> None:
        self.initial["accepted"] = "\n".join(old.get("answers", ()))

    def key(self, data: dict[str, Any]) -> Json:
        return {"answers": _lines(data["accepted"]), "exact": data["exact"]}


class ClozeForm(QuestionForm):
    exact = forms.BooleanField(label=_("Spelling counts"), required=False)

    def prepare(self, old: Json) -> None:
        self.fields["stem"].help_text = _(
            "Put each gap's answers in double brackets: Water is [[H2O|dihydrogen oxide]]."
        )
        gaps = iter(old.get("gaps", ()))
        self.initial["stem"] = GAP.sub(
            lambda gap: f"[[{'|'.join(next(gaps)['answers'])}]]", old.get("stem", "")
        )
        self.initial["exact"] = any(gap["exact"] for gap in old.get("gaps", ()))

    def key(self, data: dict[str, Any]) -> Json:
        written = re.compile(r"\[\[([^\[\]]+)\]\]")
        others = {tuple(gap["answers"]): gap["others"] for gap in self.old.get("gaps", ())}
        answers = [tuple(each.strip() for each in gap.split("|")) for gap in written.findall(data["stem"])]
        gaps = [{"answers": each, "others": others.get(each, ()), "exact": data["exact"]} for each in answers]
        return {"stem": written.sub("_____", data["stem"]), "gaps": gaps}


class OrderingForm(QuestionForm):
    steps = _text(_("Items, in the right order"), 5, _("One a line."))

    def prepare(self, old: Json) -> None:
        self.initial["steps"] = "\n".join(old.get("items", ()))

    def key(self, data: dict[str, Any]) -> Json:
        return {"items": _lines(data["steps"])}


class NumericForm(QuestionForm):
    answer = forms.CharField(label=_("Answer"), max_length=300, help_text=_("A number or a fraction."))
    within = ToleranceField(
        label=_("Answers must be right to"),
        required=False,
        help_text=_("Empty for exactly. Say it in the question too."),
    )
    proportion = forms.BooleanField(
        label=_("It is a proportion, so 25 and 25% both mean 0.25"), required=False
    )

    def prepare(self, old: Json) -> None:
        stated = {"absolute": old.get("tolerance"), "decimals": old.get("decimals")}
        rules = (
            {"rule": rule, "amount": str(amount)} for rule, amount in stated.items() if amount is not None
        )
        self.initial["within"] = old.get("within") or next(rules, None)

    def key(self, data: dict[str, Any]) -> Json:
        reading = read_number(data["answer"], "proportion" if data["proportion"] else "number")
        if reading.message:
            raise InvalidQuestion(reading.message)
        key = {"answer": reading.value, "proportion": data["proportion"]}
        if (within := data["within"]) == self.initial["within"]:
            return key
        decimals = int(within["amount"]) if within and within["rule"] == "decimals" else None
        return {
            **key,
            "tolerance": None,
            "decimals": decimals,
            "within": within if decimals is None else None,
        }


FORMS: dict[str, type[QuestionForm]] = {
    "choice": OptionsForm,
    "multiple": OptionsForm,
    "true_false": TrueFalseForm,
    "numeric": NumericForm,
    "short": ShortForm,
    "cloze": ClozeForm,
    "matching": MatchingForm,
    "ordering": OrderingForm,
    "essay": QuestionForm,
}
