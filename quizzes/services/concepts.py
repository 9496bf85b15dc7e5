from collections.abc import Collection, Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import F

from quizzes.models import Concept, Course, Job, JobKind, JobState, Question, Status
from quizzes.models.question import IN_USE, QuestionQuerySet
from quizzes.notes.checks import check_card
from quizzes.services import jobs
from quizzes.services.courses import topic_named


@transaction.atomic
def edit_concept(
    concept: Concept, *, front: str, back: str, aliases: Sequence[str], topic: str, use_anyway: bool
) -> None:
    _note_change(concept.course_id)
    before = (concept.front, concept.back, concept.aliases, concept.is_held_back)
    concept.front, concept.back, concept.aliases = front, back, list(aliases)
    concept.flags = [asdict(flag) for flag in check_card(front, back)]
    concept.is_held_back = concept.has_blocking_flag and not use_anyway
    concept.topic = topic_named(concept.course_id, topic)
    if before != (concept.front, concept.back, concept.aliases, concept.is_held_back):
        concept.needs_questions = True
        _withdraw(concept.questions.filter(calculation=""))
        _withdraw_where_option(concept)
        regenerate(concept.course_id)
    concept.save()
    concept.questions.filter(calculation="").update(topic=concept.topic)


@transaction.atomic
def delete_concept(concept: Concept) -> None:
    _note_change(concept.course_id)
    _withdraw_where_option(concept)
    delete_concepts(concept.course_id, [concept.pk])
    regenerate(concept.course_id)


@transaction.atomic
def delete_concepts(course_id: int, concept_ids: Collection[int]) -> None:
    """Their calculations stay until `regenerate` finds that no other concept brings them in."""
    _note_change(course_id)
    _withdraw(Question.objects.filter(concept__in=concept_ids, calculation=""))
    Concept.objects.filter(pk__in=concept_ids).delete()


def regenerate(course_id: int) -> None:
    waiting = Job.objects.select_for_update().filter(
        course=course_id, kind=JobKind.GENERATE, state=JobState.WAITING
    )
    if not waiting[:1]:
        jobs.enqueue(course_id, JobKind.GENERATE)


def _note_change(course_id: int) -> None:
    Course.objects.filter(pk=course_id).update(concepts_revision=F("concepts_revision") + 1)


def _withdraw_where_option(concept: Concept) -> None:
    """Text that was wrong may have been a second right option in other concepts' questions."""
    questions = concept.option_in.filter(status__in=IN_USE)
    Concept.objects.filter(questions__in=questions).update(needs_questions=True)
    _withdraw(questions)


def _withdraw(questions: QuestionQuerySet) -> None:
    questions.filter(variants=None).delete()
    questions.update(status=Status.WITHDRAWN)
