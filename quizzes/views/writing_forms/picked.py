"""Forms for the kinds in which a student picks or arranges what is shown."""

from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes.kinds.graded import share
from quizzes.kinds.number_text import exact, parse_key, rounded
from quizzes.kinds.values import InvalidQuestion, Json
from quizzes.views.writing_forms.question import QuestionForm, RowsForm, text_field


def filled_lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def as_percent(credit: str | None) -> str:
    if not credit:
        return ""
    value = Fraction(credit)
    short = Fraction(rounded(value * 100, 3))
    return f"{exact(short if share(short / 100) == value else value * 100)}%"


def as_share(percent: str) -> str:
    return exact(share(parse_key(percent.rstrip("% ").replace(",", ".") or "0", str(_("Credit %"))) / 100))


class OptionsForm(RowsForm):
    columns = {"correct": _("Right"), "text": _("Option"), "feedback": _("Feedback")}
    rows_in = "options"
    rows_hint = _(
        "Tick what is right. Feedback is optional, and is shown to a student who picks that option."
    )

    def prepare(self, old: Json) -> None:
        options = old.get("options", ())
        if any("weight" in each for each in options):
            self.columns = {**self.columns, "weight": _("Credit %")}
            self.rows_hint = _("Tick what is right. The last box is the percentage that the option earns.")
        super().prepare({"options": [each | {"weight": as_percent(each.get("weight"))} for each in options]})

    def key(self, data: dict[str, Any]) -> Json:
        rows = self.filled_rows(data)
        if not all(row["text"] for row in rows):
            raise InvalidQuestion(str(_("A row has a tick or feedback, but no option.")))
        rows = [row | {"weight": row.get("weight") and as_share(row["weight"])} for row in rows]
        sources = {row["text"]: row.get("source") for row in self.old_rows}
        return {"options": [{**row, "source": sources.get(row["text"])} for row in rows]}


class MatchingForm(RowsForm):
    columns = {"prompt": _("Prompt"), "match": _("Its match")}
    rows_in = "pairs"
    rows_hint = _("A match without a prompt is a spare option.")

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


class OrderingForm(QuestionForm):
    steps = text_field(_("Items, in the right order"), 5, _("One a line."))

    def prepare(self, old: Json) -> None:
        self.initial["steps"] = "\n".join(old.get("items", ()))

    def key(self, data: dict[str, Any]) -> Json:
        return {"items": filled_lines(data["steps"])}
