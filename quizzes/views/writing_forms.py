"""A form for each kind of question. Each turns its fields into the question's JSON, and back."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from quizzes.kinds.cloze import GAP
from quizzes.kinds.graded import share
from quizzes.kinds.number_reading import read_number
from quizzes.kinds.number_text import exact, parse_key, rounded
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


def _as_percent(credit: str | None) -> str:
    if not credit:
        return ""
    value = Fraction(credit)
    short = Fraction(rounded(value * 100, 3))
    return f"{exact(short if share(short / 100) == value else value * 100)}%"


def _as_share(percent: str) -> str:
    return exact(share(parse_key(percent.rstrip("% ").replace(",", ".") or "0", str(_("Credit %"))) / 100))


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
        return [
            self[name]
            for name in self.fields
            if name in self.declared_fields and name not in QuestionForm.declared_fields
        ]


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
                    else forms.CharField(
                        required=False,
                        max_length=50,
                        widget=forms.TextInput(
                            {"aria-label": attributes["aria-label"], "placeholder": label}
                        ),
                    )
                    if name in ("weight", "credit", "tolerance", "gap")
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
    rows_hint = _(
        "Tick what is right. Feedback is optional, and is shown to a student who picks that option."
    )

    def prepare(self, old: Json) -> None:
        options = old.get("options", ())
        if any("weight" in each for each in options):
            self.columns = {**self.columns, "weight": _("Credit %")}
            self.rows_hint = _("Tick what is right. The last box is the percentage that the option earns.")
        super().prepare({"options": [each | {"weight": _as_percent(each.get("weight"))} for each in options]})

    def key(self, data: dict[str, Any]) -> Json:
        rows = self.filled_rows(data)
        if not all(row["text"] for row in rows):
            raise InvalidQuestion(str(_("A row has a tick or feedback, but no option.")))
        rows = [row | {"weight": row.get("weight") and _as_share(row["weight"])} for row in rows]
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


class GradedForm(RowsForm):
    """An imported question may have answers with a credit, feedback or tolerance of their own."""

    rows_in = "graded"
    rows_hint = _(
        "Answers with their own percentage or feedback. The first that fits counts; * is any other."
    )

    def show_graded(self, graded: list[Json], *columns: str) -> None:
        labels = {
            "gap": _("Gap"),
            "text": _("Answer"),
            "tolerance": "±",
            "credit": _("Credit %"),
            "feedback": _("Feedback"),
        }
        self.columns = {
            name: label
            for name, label in labels.items()
            if graded and name in ("text", "credit", "feedback", *columns)
        }
        RowsForm.prepare(self, {"graded": [row | {"credit": _as_percent(row["credit"])} for row in graded]})

    def graded(self, data: dict[str, Any]) -> list[Json]:
        return [row | {"credit": _as_share(row["credit"])} for row in self.filled_rows(data)]

    def graded_among(self, rows: list[Json], answers: list[str]) -> list[Json]:
        for row in rows:
            if row["credit"] == "1" and row["text"] not in answers:
                message = _("“%s” earns 100%% but is not an accepted answer. Add it, or change its row.")
                raise InvalidQuestion(str(message % row["text"]))
        return rows


class ShortForm(GradedForm):
    accepted = _text(_("Accepted answers"), 3, _("One a line. Any other answer waits for you to judge it."))
    exact = forms.BooleanField(label=_("Spelling counts"), required=False)
    case_counts = forms.BooleanField(label=_("Capital letters count"), required=False)

    def prepare(self, old: Json) -> None:
        self.initial["accepted"] = "\n".join(old.get("answers", ()))
        self.show_graded(old.get("graded", []))
        if old.get("letter_case"):
            self.initial["case_counts"] = old["letter_case"] == "counts"
        else:
            del self.fields["case_counts"]

    def key(self, data: dict[str, Any]) -> Json:
        answers = _lines(data["accepted"])
        key = {
            "answers": answers,
            "exact": data["exact"],
            "graded": self.graded_among(self.graded(data), answers),
        }
        if "case_counts" in data:
            key["letter_case"] = "counts" if data["case_counts"] else "ignored"
        return key


class ClozeForm(GradedForm):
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
        numbered = enumerate(old.get("gaps", ()), 1)
        rows = [row | {"gap": str(number)} for number, gap in numbered for row in gap.get("graded", ())]
        self.show_graded(rows, "gap", "tolerance")

    def key(self, data: dict[str, Any]) -> Json:
        old = self.old.get("gaps", [])
        # A gap that is untouched may hold brackets and bars of its own.
        known = {"|".join(gap["answers"]): gap for gap in old}
        choices = "|".join([*map(re.escape, known), r"[^\[\]]+"])
        written = re.compile(rf"\[\[({choices})\]\]")
        texts, graded = written.findall(data["stem"]), self.graded(data)
        if len(texts) != len(old) and any(gap.keys() & {"menu", "weight", "graded"} for gap in old):
            raise InvalidQuestion(
                str(_("These gaps have menus, weights or credits, so their number cannot change."))
            )
        if not all(row["gap"] in map(str, range(1, len(texts) + 1)) for row in graded):
            raise InvalidQuestion(str(_("Each row needs the number of its gap.")))
        gaps = []
        for index, text in enumerate(texts):
            same = known.get(text, {"answers": [each.strip() for each in text.split("|")], "others": ()})
            rows = self.graded_among([row for row in graded if row["gap"] == str(index + 1)], same["answers"])
            key = {
                "answers": same["answers"],
                "others": same["others"],
                "exact": data["exact"],
                "graded": rows,
            }
            gaps.append((old[index] if len(texts) == len(old) else same) | key)
        return {"stem": written.sub("_____", data["stem"]), "gaps": gaps}


class OrderingForm(QuestionForm):
    steps = _text(_("Items, in the right order"), 5, _("One a line."))

    def prepare(self, old: Json) -> None:
        self.initial["steps"] = "\n".join(old.get("items", ()))

    def key(self, data: dict[str, Any]) -> Json:
        return {"items": _lines(data["steps"])}


class NumericForm(GradedForm):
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
        self.show_graded(old.get("graded", []), "tolerance")

    def key(self, data: dict[str, Any]) -> Json:
        reading = read_number(data["answer"], "proportion" if data["proportion"] else "number")
        if reading.message:
            raise InvalidQuestion(reading.message)
        key = {"answer": reading.value, "proportion": data["proportion"], "graded": self.graded(data)}
        if "answer" in self.old and Fraction(reading.value or 0) != Fraction(self.old["answer"]):
            # The page does not show these, and they were made for the old answer.
            key |= {"also_right": [], "mistakes": []}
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
