"""Notes: stored at once, read by a worker."""

from dataclasses import asdict
from functools import cache, partial
from hashlib import sha256

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.models import Concept, Course, Job, JobKind, JobState, Note, Question
from quizzes.notes.cards import Card, UnreadableNotes
from quizzes.notes.read import MAX_BYTES, read_notes
from quizzes.notes.terms import aliases_of
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.concepts import delete_concepts, regenerate
from quizzes.services.courses import lock_course, topic_named
from quizzes.services.generation import add_calculations, add_choice_questions
from quizzes.storable import storable

MAX_SKIPPED_LINES = 500


def read_upload(upload: UploadedFile) -> bytes:
    if (upload.size or 0) > MAX_BYTES:
        message = _("“%(name)s” is larger than %(limit)d MB. Split it into smaller files.")
        raise Refusal(message % {"name": upload.name, "limit": MAX_BYTES // 2**20}, status=413)
    return bytes(upload.read())


@transaction.atomic
def add_note(course: Course, name: str, content: bytes) -> tuple[Note, bool]:
    """Returns the note, and whether it is new: sending the same file again stores nothing twice."""
    lock_course(course.pk)
    note, _created = Note.objects.get_or_create(
        course=course,
        digest=sha256(content).hexdigest(),
        defaults={"name": storable(name)[:255], "content": content},
    )
    if note.job is not None and note.job.state != JobState.FAILED:
        return note, False
    note.name = storable(name)[:255]
    note.job = jobs.enqueue(course.pk, JobKind.IMPORT_NOTE, note_id=note.pk)
    note.save(update_fields=["name", "job"])
    return note, True


def import_note(job: Job, note_id: int) -> None:
    if note := Note.objects.filter(pk=note_id, is_ready=False).first():
        _read_and_store(job, note)
    add_calculations(job)


def _read_and_store(job: Job, note: Note) -> None:
    with jobs.step(job, 0.02, _("Reading the file")):
        # A run that was cut short leaves rows that nobody has seen.
        Question.objects.filter(concept__note=note).delete()
        note.concepts.all().delete()
    try:
        notes = read_notes(bytes(note.content), note.name)
    except UnreadableNotes as problem:
        raise Refusal(str(problem)) from None
    new_cards, kept = _match_earlier_version(note, notes.cards)
    _store_concepts(job, note, new_cards)
    add_choice_questions(job, note)
    with jobs.step(job, 0.98, _("Finishing")):
        Concept.objects.bulk_update(kept, ["note", "line"], batch_size=500)
        skipped = [asdict(line) for line in notes.skipped[:MAX_SKIPPED_LINES]]
        Note.objects.filter(pk=note.pk).update(is_ready=True, skipped=skipped)


def _match_earlier_version(note: Note, cards: tuple[Card, ...]) -> tuple[list[Card], list[Concept]]:
    """Cards that an earlier file of this name had too keep their concept, with its edits and questions."""
    earlier = Concept.objects.visible().filter(course=note.course_id, note__name=note.name)
    known = {(concept.card_front, concept.card_back): concept for concept in earlier}
    new_cards, kept = [], []
    for card in cards:
        if concept := known.pop((card.front, card.back), None):
            concept.note, concept.line = note, card.line
            kept.append(concept)
        else:
            new_cards.append(card)
    return new_cards, kept


def _store_concepts(job: Job, note: Note, cards: list[Card]) -> None:
    topic = cache(partial(topic_named, note.course_id))
    stored = 0
    for batch in batches(cards):
        concepts = [
            Concept(
                course_id=note.course_id,
                note=note,
                topic=topic(card.topic or note.name),
                line=card.line,
                front=card.front,
                back=card.back,
                card_front=card.front,
                card_back=card.back,
                aliases=list(aliases_of(card.front, card.back)),
                flags=[asdict(flag) for flag in card.flags],
                is_held_back=card.blocked,
            )
            for card in batch
        ]
        stored += len(batch)
        with jobs.step(job, 0.1 + 0.2 * stored / len(cards), _("Storing concepts")):
            Concept.objects.bulk_create(concepts)


def delete_note(note: Note) -> None:
    """Attempts keep the questions that they showed."""
    # Cancelled first, so that its worker writes nothing while the rest is deleted.
    Job.objects.unfinished().filter(pk=note.job_id or 0).update(
        state=JobState.FAILED, error=_("The note was deleted.")
    )
    for batch in batches(list(note.concepts.values_list("pk", flat=True))):
        delete_concepts(note.course_id, batch)
    with transaction.atomic():
        note.delete()
        regenerate(note.course_id)
