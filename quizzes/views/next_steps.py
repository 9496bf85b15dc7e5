"""What an instructor has yet to do before students can take a quiz."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from quizzes.models import Course, Question, Role
from quizzes.models.quiz import PUBLISHED


@dataclass(frozen=True)
class Step:
    title: str
    detail: str
    url: str
    is_done: bool


def next_steps(course: Course | None) -> list[Step]:
    """Empty once all are done. Without a course, each step leads to creating one."""

    def url(name: str) -> str:
        return reverse(name, args=[course.pk]) if course else reverse("new_course")

    steps = [
        Step(
            _("Upload notes"),
            _("Flash cards, glossaries or outlines become questions."),
            url("notes"),
            course is not None and Question.objects.visible().filter(course=course).exists(),
        ),
        Step(
            _("Build a quiz"),
            _("Choose topics and counts. Each student gets their own draw."),
            url("new_quiz"),
            course is not None and course.quizzes.filter(state__in=PUBLISHED).exists(),
        ),
        Step(
            _("Invite students"),
            _("Send them one link, and watch the scores come in."),
            url("people"),
            course is not None and course.memberships.filter(role=Role.STUDENT).exists(),
        ),
    ]
    return [] if all(step.is_done for step in steps) else steps
