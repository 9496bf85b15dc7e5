"""Forms for the kinds in which a student types a word or a number."""

import re
from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes.kinds.cloze import GAP
from quizzes.kinds.number_reading import read_number
from quizzes.kinds.values import InvalidQuestion, Json
from quizzes.views.tolerance_fields import ToleranceField
from quizzes.views.writing_forms.picked import as_percent, as_share, filled_lines
from quizzes.views.writing_forms.question import RowsForm, text_field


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
        RowsForm.prepare(self, {"graded": [row | {"credit": as_percent(row["credit"])} for row in graded]})

    def graded(self, data: dict[str, Any]) -> list[Json]:
        return [row | {"credit": as_share(row["credit"])} for row in self.filled_rows(data)]

    def graded_among(self, rows: list[Json], answers: list[str]) -> list[Json]:
        for row in rows:
            if row["credit"] == "1" and row["text"] not in answers:
                message = _("“%s” earns 100%% but is not an accepted answer. Add it, or change its row.")
                raise InvalidQuestion(str(message % row["text"]))
        return rows


class ShortForm(GradedForm):
    accepted = text_field(
        _("Accepted answers"), 3, _("One a line. Any other answer waits for you to judge it.")
    )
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
        answers = filled_lines(data["accepted"])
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
