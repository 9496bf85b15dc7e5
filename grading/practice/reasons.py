"""Why practice has nothing to ask, in words."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from grading.models import Way
from grading.practice.limits import Limits
from grading.practice.queues import memories
from grading.practice.services.opening import Practice
from quizzes.models import Topic

_MOST_NAMED = 3


def why_some_are_held(limits: Limits) -> str:
    if limits.is_publishing:
        return _("A quiz is being prepared, so only calculations can be practised for a moment.")
    if not limits.sealed:
        return ""
    titles = [f"“{quiz.title}”" for quiz in sorted(limits.sealed, key=lambda quiz: -quiz.pk)]
    if len(titles) > _MOST_NAMED:
        titles[_MOST_NAMED - 1 :] = [_("%d other quizzes") % (len(titles) - _MOST_NAMED + 1)]
    return _(
        "Questions that could give away the answers to %s are left out until you are shown those answers."
    ) % get_text_list([*titles], _("or"))


def why_nothing(practice: Practice, way: str, topic: Topic | None) -> str:
    held = why_some_are_held(practice.limits)
    if not practice.supply.bank(topic).visible().exists():
        return why_empty(practice, topic)
    met = memories(practice, topic)
    if way == Way.MISTAKES:
        if held and met.filter(is_missed=True).exists():
            return f"{_('None of your mistakes can be redone at the moment.')} {held}"
        return _("You have no mistakes to redo.")
    if way == Way.TODAY and met.filter(due_at__gt=practice.now).exists():
        return f"{_('Nothing more is due today.')} {held}".strip()
    return f"{_('There is nothing to practise here at the moment.')} {held}".strip()


def why_empty(practice: Practice, topic: Topic | None = None) -> str:
    if practice.course.is_private:
        return _("There are no questions yet. Add some notes first.")
    approved = practice.supply.approved().filter(is_reserved=True)
    if (approved.filter(topic=topic) if topic else approved).exists():
        return _("Your instructor has reserved all the questions here for exams.")
    return _("There is nothing to practise until your instructor has approved some questions.")
