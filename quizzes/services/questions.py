"""Questions in the bank: writing, reviewing and reporting them."""

from dataclasses import replace
from typing import TYPE_CHECKING
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.kinds import Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.options import options_from_json
from quizzes.models import Concept, Course, JobKind, Question, Quiz, Report, Slot, Status
from quizzes.models.question import QuestionQuerySet
from quizzes.models.quiz import PUBLISHED
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.concepts import regenerate
from quizzes.services.courses import lock_course, topic_named
from quizzes.services.near_names import with_near_names
from quizzes.services.pools import mend_short_pools

if TYPE_CHECKING:
    from quizsite.accounts.models import User


def write_question(course: Course, content: Single, old: Question | None = None) -> Question:
    """A question that an instructor wrote or edited needs no review."""
    question = old.copy() if old else Question(course=course, subject=f"written {uuid4()}")
    question.status, question.spares, question.is_edited = Status.APPROVED, [], old is not None
    # Before the transaction: it goes through every concept, and on SQLite students' saves would wait.
    question.hold(with_near_names(content, course.pk))
    with transaction.atomic():
        question.topic = topic_named(course.pk, content.about.topic or _("Written questions"))
        replace_question(old, question)
    return question


@transaction.atomic
def swap_option(old: Question, index: int) -> Question:
    """Puts the best spare in a wrong option's place."""
    content = old.load()
    if not (isinstance(content, Choice) and old.spares and 0 <= index < len(content.options)):
        raise Refusal(_("There is no other fair option to put there. Edit the question instead."))
    if content.options[index].correct:
        raise Refusal(_("That option is the key. Only wrong ones can be swapped."))
    question = old.copy()
    spare, *question.spares = old.spares
    options = list(content.options)
    [options[index]] = options_from_json({"options": [spare]})
    question.hold(replace(content, options=tuple(options)))
    replace_question(old, question)
    return question


@transaction.atomic
def regenerate_question(question: Question) -> None:
    if not question.can_be_regenerated:
        raise Refusal(_("This question was not generated from a concept."))
    lock_course(question.course_id)
    Question.objects.filter(pk=question.pk).update(status=Status.WITHDRAWN)
    Concept.objects.filter(pk=question.concept_id or 0).update(needs_questions=True)
    regenerate(question.course_id)


def replace_question(old: Question | None, new: Question) -> None:
    """Attempts keep the old one's variants; published quizzes go on with the new one."""
    lock_course(new.course_id)
    new.first_version = (old.first_version or old.pk) if old else None
    # The reservation passes to the new one.
    withdrawn = {"status": Status.WITHDRAWN, "is_reserved": False}
    if old and not Question.objects.current().filter(pk=old.pk).update(**withdrawn):
        raise Refusal(_("Someone has just changed this question. Open it again from the Questions page."))
    new.save()
    if old is None:
        mend_short_pools(new.course_id)
        return
    new.options_from.set(old.options_from.all())
    Slot.objects.filter(question=old).update(question=new)
    quizzes = Quiz.objects.filter(state__in=PUBLISHED, slots__pool__question=old)
    for quiz_id in set(quizzes.values_list("pk", flat=True)):
        jobs.enqueue(new.course_id, JobKind.FILL_POOLS, quiz_id=quiz_id)


@transaction.atomic
def set_status(course_id: int, questions: QuestionQuerySet, status: Status) -> int:
    lock_course(course_id)
    changed = questions.current().exclude(status=status).update(status=status)
    mend_short_pools(course_id)
    return changed


def set_reserved(questions: QuestionQuerySet, is_reserved: bool) -> int:
    return questions.exclude(is_reserved=is_reserved).update(is_reserved=is_reserved)


def report_question(question_id: int, user: "User", text: str) -> None:
    """A student has one report on a question: a second replaces the first."""
    Report.objects.update_or_create(question_id=question_id, user=user, defaults={"text": text})


def dismiss_reports(question: Question) -> None:
    question.reports.all().delete()
