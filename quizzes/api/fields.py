"""Fields and small answers that many paths share."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from quizzes.ids import DIGITS
from quizzes.views.local_time import YEARS

Row = TypeVar("Row", bound=Model)


class Shape(serializers.Serializer[Any]):
    """Refuses an unknown field, so that a misspelt setting or filter is never dropped in silence."""

    def to_internal_value(self, data: Any) -> Any:
        # An object that is sent back as it was read has an id, and other fields that cannot be set.
        known = [name for name, field in self.fields.items() if not field.read_only]
        is_checked = isinstance(data, Mapping) and ("id" not in data or "id" in known)
        if is_checked and (unknown := data.keys() - set(known)):
            cause = _("There is no such field here. The fields are: %s.") % ", ".join(known)
            raise serializers.ValidationError({min(unknown)[:100]: [cause]})
        return super().to_internal_value(data)


def an_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=10**DIGITS, **options)


def ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=an_id(), max_length=10_000, **options)


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def optional_text(most: int, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=most, allow_blank=True, default="", **options)


def search() -> serializers.CharField:
    return optional_text(200, help_text="Words to search for.")


class Moment(serializers.DateTimeField):
    """One without a zone would open an exam hours off, so it is refused."""

    def to_internal_value(self, value: Any) -> datetime:
        # In an address, a plus sign that was not encoded arrives as a space.
        mended = re.sub(r"(T[\d:.]+) (\d\d:?\d\d)$", r"\1+\2", value) if isinstance(value, str) else value
        return super().to_internal_value(mended)

    def enforce_timezone(self, value: datetime) -> datetime:
        if timezone.is_naive(value):
            raise serializers.ValidationError(
                _("Give the time with its zone, such as 2030-05-17T09:00+02:00.")
            )
        return super().enforce_timezone(value)


def quiz_time(**options: Any) -> Moment:
    def is_plausible(moment: datetime) -> None:
        if moment.year not in YEARS:
            raise serializers.ValidationError(_("Check the year."))

    return Moment(required=False, allow_null=True, validators=[is_plausible], **options)


def all_named(among: QuerySet[Row], wanted: list[int], field: str) -> dict[int, Row]:
    """The objects whose ids a request gives in `field`."""
    found = among.in_bulk(wanted)
    if unknown := [str(each) for each in wanted if each not in found]:
        raise serializers.ValidationError(
            {field: _("There is none here with the id %s.") % ", ".join(unknown[:20])}
        )
    return found


def named(among: QuerySet[Row], data: dict[str, Any], field: str) -> Row | None:
    """None if the field is null or left out."""
    return None if (pk := data.get(field)) is None else all_named(among, [pk], field)[pk]


class CountSerializer(Shape):
    count = serializers.IntegerField(help_text="How many it changed.")


class TextSerializer(Shape):
    text = serializers.CharField(max_length=2000)
