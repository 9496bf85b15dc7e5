"""Adding topics of the built-in course. Each becomes a note, whose questions need no review."""

from collections.abc import Collection
from dataclasses import replace
from hashlib import sha256
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.generate.concepts import Generated
from quizzes.library import course as library
from quizzes.library.questions import questions_of
from quizzes.models import Concept, Course, Job, JobKind, JobState, Note, Question, Status, Topic
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.calculations import choose_calculations
from quizzes.services.courses import lock_course, topic_named
from quizzes.services.storing_questions import store_generated


@transaction.atomic
def add_topics(course: Course, topic_ids: Collection[str]) -> list[Job]:
    """Leaves out those that the course has already."""
    lock_course(course.pk)
    course.notes.exclude(library_topic="").filter(job__state=JobState.FAILED, is_ready=False).delete()
    present = set(course.notes.values_list("library_topic", flat=True))
    started = []
    for topic in library.topics():
        if topic.id in topic_ids and topic.id not in present:
            note = Note.objects.create(
                course=course,
                name=_("Built-in course: %s") % topic.title,
                library_topic=topic.id,
                digest=sha256(f"built in: {topic.id}".encode()).hexdigest(),
                unit="card",
                card_count=len(topic.concepts),
            )
            note.job = jobs.enqueue(course.pk, JobKind.ADD_TOPIC, note_id=note.pk)
            note.save(update_fields=["job"])
            started.append(note.job)
    return started


def add_topic(job: Job, note_id: int) -> None:
    note = Note.objects.filter(pk=note_id, is_ready=False).select_related("course").first()
    if note is None:
        return
    topic = next(each for each in library.topics() if each.id == note.library_topic)
    index_of = {known.term: index for index, known in enumerate(library.concepts())}
    stored_topic = topic_named(note.course_id, topic.title)
    with jobs.step(job, 0.2, _("Storing concepts")):
        # A run that was cut short leaves rows that nobody has seen.
        Question.objects.filter(concept__note=note).delete()
        note.concepts.all().delete()
        concepts = Concept.objects.bulk_create(
            Concept(
                course_id=note.course_id,
                note=note,
                topic=stored_topic,
                line=number,
                front=known.term,
                back=known.definition,
                card_front=known.term,
                card_back=known.definition,
                card_topic=topic.title,
                aliases=list(known.aliases),
                needs_questions=False,
            )
            for number, known in enumerate(topic.concepts, 1)
        )
    concept_of = {index_of[concept.front]: concept.pk for concept in concepts}
    topic_of = dict.fromkeys(concept_of, stored_topic.pk)
    for batch in batches(map(_without_source, questions_of(topic, Random()))):
        with jobs.step(job, 0.5, _("Writing questions")):
            store_generated(
                note.course_id, batch, concept_of=concept_of, topic_of=topic_of, status=Status.APPROVED
            )
    with jobs.step(job, 0.9, _("Adding calculations")):
        names = dict.fromkeys(name for known in topic.concepts for name in known.calculations)
        choose_calculations(note.course, [CALCULATIONS[name] for name in names], restore=False)
        Topic.objects.filter(pk=stored_topic.pk).update(calculations=sorted(names))
        Note.objects.filter(pk=note.pk).update(is_ready=True)


def _without_source(generated: Generated) -> Generated:
    """A line of a data file is nothing that a student could look up."""
    question = generated.question
    return replace(generated, question=replace(question, about=replace(question.about, source=None)))
