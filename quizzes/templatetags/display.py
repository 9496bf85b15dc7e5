from datetime import datetime
from decimal import Decimal

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes.kinds.numeric import Numeric
from quizzes.kinds.values import Json
from quizzes.markup import to_html
from quizzes.notes.cards import PICTURE
from quizzes.notes.structure import structured

register = template.Library()

_UNITS = {
    "line": gettext_lazy("line"),
    "page": gettext_lazy("page"),
    "slide": gettext_lazy("slide"),
    "row": gettext_lazy("row"),
    "paragraph": gettext_lazy("paragraph"),
    "card": gettext_lazy("card"),
}


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(to_html(text))


@register.filter
def card(text: str) -> SafeString:
    """One side of a card, with its lists, mathematics and pictures."""
    return markdown(structured(text))


@register.filter
def without_pictures(text: str) -> str:
    return PICTURE.sub(_("[picture]"), text)


@register.filter
def unit_name(unit: str) -> str:
    return str(_UNITS.get(unit, _UNITS["line"]))


@register.filter
def key_text(numeric: Json) -> str:
    return Numeric.from_json(numeric).key_text


@register.filter
def mistakes(numeric: Json) -> list[tuple[str, str]]:
    if not numeric.get("mistakes"):
        return []
    question = Numeric.from_json(numeric)
    return [(question.written(each.value), each.feedback) for each in question.mistakes]


@register.filter
def points(score: Decimal | float) -> str:
    return f"{score:.2f}".rstrip("0").rstrip(".")


@register.filter
def when(moment: datetime) -> SafeString:
    """site.js rewrites it in the reader's own time zone."""
    return format_html(
        '<time datetime="{}">{}</time>', moment.isoformat(), format_date(moment, "j M Y, H:i e")
    )
