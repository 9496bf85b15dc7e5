import secrets
from dataclasses import asdict, replace

from django.db import transaction

from quizzes.cloning import clone
from quizzes.models import Course, Picture, Question, Quiz, Slot, Status, When
from quizzes.models.question import Form
from quizzes.notes.cards import PICTURE
from quizzes.quiz_settings import PRESETS, QuizSettings
from quizzes.services.courses import lock_course, topic_named


def settings_for_a_copy(quiz: Quiz, days: int) -> QuizSettings:
    """Releasing overwrites when keys are shown, so a copy shows them no sooner than its purpose's preset."""
    preset = PRESETS[quiz.purpose]
    shown = {
        name: max(getattr(quiz, name), preset[name], key=When.values.index)
        for name in ("keys_shown", "solutions_shown")
    }
    return replace(
        QuizSettings.of(quiz),
        opens_at=quiz.opens_at and quiz.course.days_later(quiz.opens_at, days),
        closes_at=quiz.closes_at and quiz.course.days_later(quiz.closes_at, days),
        # Those who sat the original know its code.
        access_code=quiz.access_code and f"{secrets.randbelow(10**6):06}",
        **shown,
    )


@transaction.atomic
def copy_quiz(quiz: Quiz, course: Course, title: str, days: int = 0) -> Quiz:
    """A draft. In another course, rules go by their topics' titles, and fixed questions come along."""
    lock_course(course.pk)
    copy = Quiz.objects.create(course=course, **asdict(replace(settings_for_a_copy(quiz, days), title=title)))
    slots = [clone(slot, quiz_id=copy.pk) for slot in quiz.slots.all()]
    for slot in slots if course.pk != quiz.course_id else ():
        slot.topic = slot.topic and topic_named(course.pk, slot.topic.title)
        slot.question = slot.question and _counterpart(slot.question, course)
    Slot.objects.bulk_create(slots)
    return copy


def _counterpart(question: Question, course: Course) -> Question | None:
    if question.status == Status.WITHDRAWN:
        return None
    bank = Question.objects.current().filter(course=course, subject=question.subject)
    for each in bank.filter(kind=question.kind, calculation=question.calculation):
        if each.calculation or each.content == question.content:
            return each
    digests = {digest for _words, digest in PICTURE.findall(str([question.content, question.spares]))}
    for picture in Picture.objects.filter(course=question.course_id, digest__in=digests):
        Picture.objects.bulk_create([clone(picture, course_id=course.pk)], ignore_conflicts=True)
    topic = topic_named(course.pk, question.topic.title)
    copy = clone(question, course_id=course.pk, topic_id=topic.pk, concept_id=None)
    if copy.calculation and not copy.form:
        # No concept brings it in here, and only a chosen one stays without.
        copy.form = Form.CHOSEN
    copy.save()
    return copy
