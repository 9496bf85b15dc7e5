from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.kinds import Single
from quizzes.models import Course, Question, Status
from quizzes.models.question import QuestionQuerySet
from quizzes.services.courses import lock_course, topic_named
from quizzes.services.pools import mend_short_pools


@transaction.atomic
def write_question(course: Course, content: Single) -> Question:
    """A question that an instructor wrote needs no review."""
    return Question.objects.create(
        course=course,
        topic=topic_named(course.pk, content.about.topic or _("Written questions")),
        kind=content.kind,
        subject=f"written {uuid4()}",
        status=Status.APPROVED,
        content=content.to_json(),
    )


@transaction.atomic
def set_status(course_id: int, questions: QuestionQuerySet, status: Status) -> int:
    lock_course(course_id)
    changed = questions.current().exclude(status=status).update(status=status)
    mend_short_pools(course_id)
    return changed
