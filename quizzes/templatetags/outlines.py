from typing import Any

from django import template
from django.utils.text import Truncator

from quizzes.exposure import exposure
from quizzes.markup import figures_as_words
from quizzes.models import Purpose, Question, Quiz, Status
from quizzes.outline import Outline
from quizzes.services.capacity import Capacity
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
