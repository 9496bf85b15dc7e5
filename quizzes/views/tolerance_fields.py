"""The two fields in which an instructor gives a tolerance."""

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes.kinds.number_reading import read_number
from quizzes.kinds.tolerance import Tolerance
from quizzes.kinds.values import InvalidQuestion, Json

RULE_NAMES = {
    "decimals": _("decimal places"),
    "significant_figures": _("significant figures"),
    "absolute": _("either side of the key (absolute)"),
    "relative": _("% of the key (relative)"),
}


class ToleranceWidget(forms.MultiWidget):
    template_name = "parts/tolerance.html"

    def __init__(self) -> None:
        amount = forms.TextInput({"aria-label": _("Amount"), "inputmode": "decimal"})
        rule = forms.Select({"aria-label": _("Unit")}, list(RULE_NAMES.items()))
        super().__init__({"amount": amount, "rule": rule})

    def decompress(self, value: Json | None) -> list[str]:
        return [value["amount"], value["rule"]] if value else ["", "relative"]


class ToleranceField(forms.Field):
    widget = ToleranceWidget

    def to_python(self, value: list[str | None] | None) -> Json | None:
        amount, rule = value or (None, None)
        if not (amount or "").strip():
            return None
        if rule not in RULE_NAMES:
            raise forms.ValidationError(_("Choose what the number stands for."))
        reading = read_number(str(amount).replace("%", "") if rule == "relative" else str(amount))
        if not reading.valid or reading.message:
            raise forms.ValidationError(reading.message or _("Give a number."))
        try:
            return Tolerance.from_json({"rule": rule, "amount": reading.value}).to_json()
        except InvalidQuestion as problem:
            raise forms.ValidationError(str(problem)) from None
