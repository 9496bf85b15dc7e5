"""Form fields for times as a course's clocks show them."""

from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _

YEARS = range(2000, 2200)


@cache
def zone_choices() -> list[tuple[str, str]]:
    # Browsers still report some zones by an old name, such as Asia/Calcutta, so those stay in.
    names = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(names)]]


class LocalTimeField(forms.Field):
    """When clocks go back, an hour comes twice: a start takes the first, and an end the second."""

    def __init__(self, zone: ZoneInfo, *, is_end: bool, **options: Any) -> None:
        self.zone, self.is_end = zone, is_end
        limits = {"min": f"{YEARS[0]}-01-01T00:00", "max": f"{YEARS[-1]}-12-31T23:59"}
        super().__init__(
            required=False, widget=forms.TextInput({"type": "datetime-local", **limits}), **options
        )

    def prepare_value(self, value: Any) -> Any:
        return f"{value.astimezone(self.zone):%Y-%m-%dT%H:%M}" if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        if not (text := (value or "").strip()):
            return None
        try:
            typed = parse_datetime(text) if ":" in text else None
        except ValueError:
            typed = None
        if typed is None or typed.year not in YEARS:
            raise forms.ValidationError(_("Give a date and a time, such as 2030-05-17 09:00."))
        if typed.tzinfo:
            return typed.astimezone(UTC)
        moment = typed.replace(tzinfo=self.zone, fold=self.is_end).astimezone(UTC)
        if moment.astimezone(self.zone).replace(tzinfo=None) != typed:
            raise forms.ValidationError(
                _("There is no %(time)s in %(zone)s on that day, as the clocks go forward.")
                % {"time": f"{typed:%H:%M}", "zone": self.zone.key}
            )
        return moment
