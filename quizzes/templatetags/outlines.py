from django import template
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from quizzes.markup import figures_as_words
from quizzes.models import Group, Membership, Question
from quizzes.templatetags.display import as_plain_text, without_pictures
from quizzes.terms_in_words import course_time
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


register.filter("in_zone_of", course_time)


@register.filter
def who_key(who: Membership | Group) -> str:
    return f"{'group' if isinstance(who, Group) else 'student'}-{who.pk}"


@register.filter
def who_name(who: Membership | Group) -> str:
    if isinstance(who, Group):
        return _("%s (group)") % who.title
    detail = who.student_number or (who.user.username if who.user.name and not who.user.is_stand_in else "")
    return f"{who.user} ({detail})" if detail else str(who.user)
