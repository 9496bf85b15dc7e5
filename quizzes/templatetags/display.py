from datetime import datetime
from decimal import Decimal

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from quizzes.kinds.numeric import Numeric
from quizzes.kinds.values import Json
from quizzes.markup import to_html

register = template.Library()


@register.filter
def markdown(text: str) -> SafeString:
    return mark_safe(to_html(text))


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
