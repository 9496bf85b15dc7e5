"""Question cards are Jinja macros, in templates/macros: an exam has many, and Jinja draws them far faster."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from quizzes.templatetags import display

register = template.Library()


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Questions are dictionaries, and Jinja would try an attribute first."""
        return obj.get(attribute, _MISSING) if type(obj) is dict else super().getattr(obj, attribute)


_MISSING = jinja2.ChainableUndefined()


@cache
def macros_in(file: str) -> Any:
    environment = _Environment(
        loader=jinja2.FileSystemLoader(Path(settings.TEMPLATE_FOLDER, "macros")),
        autoescape=True,
        trim_blocks=True,
        auto_reload=False,
        undefined=jinja2.ChainableUndefined,
    )
    environment.filters |= display.register.filters
    environment.globals |= {"_": gettext, "enumerate": enumerate, "reverse": reverse}
    return environment.get_template(f"{file}.html").module


@register.simple_tag
def macro(name: str, *arguments: object) -> SafeString:
    """As in {% macro "asking.fields" question %}."""
    file, _, inner = name.partition(".")
    return SafeString(getattr(macros_in(file), inner)(*arguments))
