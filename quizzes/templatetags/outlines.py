from datetime import datetime

from django import template
from django.utils.dateformat import format as format_date
from django.utils.text import Truncator

from quizzes.markup import figures_as_words
from quizzes.models import Course, Question
from quizzes.templatetags.display import as_plain_text, without_pictures
from quizzes.views.kind_names import KIND_NAMES

register = template.Library()


@register.filter
def kind_name(kind: str) -> str:
    return str(KIND_NAMES[kind])


@register.filter
def gist(question: Question) -> str:
    """A line by which to know it."""
    if question.calculation and question.content.get("concept"):
        return str(question.content["concept"])
    return Truncator(as_plain_text(without_pictures(figures_as_words(question.content["stem"])))).chars(140)


@register.filter
def in_zone_of(moment: datetime, course: Course) -> str:
    """For staff, who type times in the course's zone wherever they are."""
    return format_date(moment.astimezone(course.zone), "D j M Y, H:i T")
