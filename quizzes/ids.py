"""Ids as they arrive in addresses. SQLite raises an error for one that overflows, where a 404 is right."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.urls.converters import IntConverter

DIGITS = 15


class IdConverter(IntConverter):
    regex = f"[0-9]{{1,{DIGITS}}}"


def optional_id(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=10**DIGITS, **options)


def ids_in(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if re.fullmatch(IdConverter.regex, text)]
