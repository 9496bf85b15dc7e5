from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict

from django.db import transaction
from django.db.models import F

from quizzes.models import Concept, Course, Job, JobKind, JobState, Note, Question, Status, Topic
from quizzes.models.question import IN_USE, Form, QuestionQuerySet
from quizzes.notes.cards import Card, Flag
from quizzes.notes.checks import check_card
from quizzes.notes.terms import aliases_of, term_of
from quizzes.services import jobs
from quizzes.services.courses import lock_course, topic_named


def edit_concept(concept: Concept, *, front: str, back: str, aliases: Sequence[str], topic: str) -> None:
    with _instructor_changing(concept):
        if (front, back) != (concept.front, concept.back):
            _set_text(concept, front, back, check_card(front, back))
        concept.aliases, concept.topic = list(aliases), topic_named(concept.course_id, topic)


def keep_concept(concept: Concept) -> None:
    """Overrules its flags."""
    with _instructor_changing(concept):
        concept.is_kept, concept.is_held_back = True, False


def keep_both(concept: Concept, other: Concept) -> None:
    with _instructor_changing(concept):
        concept.kept_beside = sorted({*concept.kept_beside, other.pk})
        concept.relations = [flag for flag in concept.relations if flag["other"] != other.pk]


def set_dropped(concept: Concept, is_dropped: bool, *, merged_into: Concept | None = None) -> None:
    with _instructor_changing(concept):
        concept.is_dropped, concept.merged_into, concept.relations = is_dropped, merged_into, []


@transaction.atomic
def merge_concepts(kept: Concept, dropped: Concept) -> None:
    """The dropped one's names become aliases of the one that is kept."""
    set_dropped(dropped, True, merged_into=kept)
    with _instructor_changing(kept):
        # An older page can still offer the merge the other way round.
        kept.is_dropped, kept.merged_into = False, None
        names = {name.casefold(): name for name in (term_of(dropped.front), *dropped.aliases) if name}
        known = {name.casefold() for name in (term_of(kept.front), *kept.aliases)}
        kept.aliases = [*kept.aliases, *(name for key, name in names.items() if key not in known)]
        kept.relations = [flag for flag in kept.relations if flag["other"] != dropped.pk]


def follow_card(concept: Concept, card: Card, note: Note) -> None:
    """Takes on a new version of its card, except in what the instructor has changed."""
    topic = card.topic[: Topic.TITLE_LENGTH]
    if (concept.card_front, concept.card_back, concept.card_topic) == (card.front, card.back, topic):
        Concept.objects.filter(pk=concept.pk).update(note=note, line=card.line)
        return
    with _changing(concept):
        if concept.aliases == list(aliases_of(concept.card_front, concept.card_back)):
            concept.aliases = list(aliases_of(card.front, card.back))
        if concept.topic.title == concept.card_topic:
            concept.topic = topic_named(concept.course_id, topic)
        front = card.front if concept.front == concept.card_front else concept.front
        back = card.back if concept.back == concept.card_back else concept.back
        if (front, back) != (concept.front, concept.back):
            _set_text(concept, front, back, check_card(front, back) if concept.is_edited else card.flags)
        concept.card_front, concept.card_back, concept.card_topic = card.front, card.back, topic
        concept.note, concept.line = note, card.line


@transaction.atomic
def delete_concepts(course_id: int, concept_ids: Collection[int], *, as_options_too: bool = False) -> None:
    """Their calculations stay until a job finds that no other concept brings them in."""
    _withdraw_questions(course_id, concept_ids, as_options_too=as_options_too)
    Concept.objects.filter(merged_into__in=concept_ids).update(is_dropped=False, needs_questions=True)
    Concept.objects.filter(pk__in=concept_ids).delete()


def regenerate(course_id: int) -> None:
    waiting = Job.objects.select_for_update().filter(
        course=course_id, kind=JobKind.GENERATE, state=JobState.WAITING
    )
    if not waiting[:1]:
        jobs.enqueue(course_id, JobKind.GENERATE)


def _set_text(concept: Concept, front: str, back: str, flags: Sequence[Flag]) -> None:
    concept.front, concept.back, concept.flags = front, back, [asdict(flag) for flag in flags]
    concept.is_kept, concept.is_held_back = False, any(flag.blocks for flag in flags)


@contextmanager
def _instructor_changing(concept: Concept) -> Iterator[None]:
    with transaction.atomic():
        lock_course(concept.course_id)
        concept.refresh_from_db()
        before = _what_questions_use(concept)
        with _changing(concept):
            yield
        if _what_questions_use(concept) != before:
            regenerate(concept.course_id)


@contextmanager
def _changing(concept: Concept) -> Iterator[None]:
    before = _what_questions_use(concept)
    yield
    if _what_questions_use(concept) != before:
        _withdraw_questions(
            concept.course_id, [concept.pk], as_options_too=True, written_too=concept.is_dropped
        )
        concept.needs_questions = True
    concept.save()
    concept.questions.filter(calculation="").update(topic=concept.topic)


def _what_questions_use(concept: Concept) -> tuple[object, ...]:
    return concept.front, concept.back, concept.aliases, concept.is_held_back, concept.is_dropped


def _withdraw_questions(
    course_id: int, concept_ids: Collection[int], *, as_options_too: bool, written_too: bool = True
) -> None:
    Course.objects.filter(pk=course_id).update(concepts_revision=F("concepts_revision") + 1)
    own = Question.objects.filter(concept__in=concept_ids, calculation="")
    if written_too:
        _withdraw(own)
    else:
        _renew(own.exclude(form=Form.APPLIED))
    if as_options_too:
        # Text that was wrong may have been a second right option in other concepts' questions.
        questions = Question.objects.filter(options_from__in=concept_ids, status__in=IN_USE)
        Concept.objects.filter(questions__in=questions).update(needs_questions=True)
        _renew(questions)


def _renew(questions: QuestionQuerySet) -> None:
    """No generator can make an instructor's wording again, so that is reviewed again instead."""
    questions.filter(is_edited=True, status=Status.APPROVED).update(status=Status.DRAFT)
    _withdraw(questions.filter(is_edited=False))


def _withdraw(questions: QuestionQuerySet) -> None:
    # A reserved one stays until its successor has taken over the reservation.
    questions.filter(variants=None).exclude(is_reserved=True).delete()
    questions.update(status=Status.WITHDRAWN)
