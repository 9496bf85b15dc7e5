from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from html import unescape

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes import kinds
from quizzes.exchange.keys import key_rows
from quizzes.kinds.cloze import numbered_gaps, with_menus
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.options import letter
from quizzes.kinds.values import Json
from quizzes.markup import FIGURE, to_html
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
    return SafeString(to_html(text))


@register.filter
def card(text: str) -> SafeString:
    """One side of a card, with its lists, mathematics and pictures."""
    return markdown(structured(text))


@register.filter
def without_pictures(text: str) -> str:
    return PICTURE.sub(_("[picture]"), text)


@register.filter
def without_figures(text: str) -> str:
    return without_pictures(FIGURE.sub(_("[figure]"), text))


@register.filter
def unit_name(unit: str) -> str:
    return str(_UNITS.get(unit, _UNITS["line"]))


@register.filter
def keys(content: Json) -> list[tuple[str, str]]:
    return key_rows(kinds.from_json(content))


register.filter("with_numbered_gaps", numbered_gaps)


@register.filter
def with_gaps_and_menus(content: Json) -> str:
    return with_menus(kinds.from_json(content).shown())


@register.filter
def as_plain_text(text: str) -> str:
    return unescape(strip_tags(to_html(text))).strip()


register.filter(letter)


@register.filter
def mistakes(content: Json) -> list[tuple[str, str]]:
    """Wrong answers that have feedback of their own."""
    graded = [
        (f"{label} {each['text']}".strip(), each["feedback"])
        for label, each in partial_answers(content)
        if each["feedback"]
    ]
    if content["kind"] != Numeric.kind:
        wrong = (each for each in content.get("options", ()) if each["feedback"] and not each["correct"])
        return graded + [
            (Truncator(as_plain_text(each["text"])).chars(24), each["feedback"]) for each in wrong
        ]
    question = Numeric.from_json(content)
    return graded + [(question.written(each.value), each.feedback) for each in question.mistakes]


@register.filter
def percent(share: str) -> str:
    return f"{points(float(Fraction(share)) * 100)}%".replace("-", "−")


@register.filter
def partial_answers(content: Json) -> list[tuple[str, Json]]:
    """The typed answers with a credit, tolerance or feedback of their own, each with its gap's label."""
    gaps = [(f"({number})", gap) for number, gap in enumerate(content.get("gaps", ()), 1)] or [("", content)]
    return [(label, each) for label, gap in gaps for each in gap.get("graded", ())]


@register.filter
def points(score: Decimal | float) -> str:
    return f"{score:.2f}".rstrip("0").rstrip(".")


@register.filter
def figure(value: float | None, places: int = 2) -> str:
    return "–" if value is None else f"{value:z.{places}f}".replace("-", "−")


@register.filter
def share(value: float | None) -> str:
    return "–" if value is None else f"{value:.0%}"


@register.filter
def percentage(percent: float | None) -> str:
    return "–" if percent is None else f"{percent:.2f}%"


@register.filter
def when(moment: datetime) -> SafeString:
    """site.js rewrites it in the reader's own time zone."""
    return format_html(
        '<time datetime="{}">{}</time>', moment.isoformat(), format_date(moment, "j M Y, H:i e")
    )
