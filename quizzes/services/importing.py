"""A note's cards become concepts, or update those of its earlier version."""

from dataclasses import asdict
from functools import cache, partial

from django.utils.translation import gettext as _

from quizzes.models import Concept, Job, Note, Picture, Question, Topic
from quizzes.notes.cards import Card, Notes
from quizzes.notes.terms import aliases_of
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.concepts import delete_concepts, follow_card
from quizzes.services.courses import lock_course, topic_named
from quizzes.services.generation import add_calculations, add_questions, generate
from quizzes.services.note_reading import Difference, difference, earlier_version, read, report_on
from quizzes.services.private_notes import require_room
from quizzes.services.relations import flag_relations


def import_note(job: Job, note_id: int) -> None:
    note = Note.objects.filter(pk=note_id).first()
    if note is None:
        return
    jobs.renew_lease(job, progress=0.02, stage=_("Reading the file"))
    notes = read(note)
    if not note.is_ready:
        _add_new_cards(job, note, notes)
    if note.replaces:
        # Against both, since a run that was cut short has moved some concepts already.
        _take_over(job, note, note.replaces, difference(notes, [note, note.replaces]))
        generate(job)
    else:
        add_calculations(job)


def _add_new_cards(job: Job, note: Note, notes: Notes) -> None:
    # A run that was cut short leaves rows that nobody has seen.
    for ids in batches(list(note.concepts.values_list("pk", flat=True))):
        with jobs.step(job, 0.05, _("Reading the file")):
            Question.objects.filter(concept__in=ids).delete()
            Concept.objects.filter(pk__in=ids).delete()
    earlier = earlier_version(note, notes, any_name=False)
    require_room(note, notes, earlier)
    changes = difference(notes, [earlier] if earlier else [])
    for digest, picture in notes.pictures.items():
        with jobs.step(job, 0.1, _("Storing pictures")):
            Picture.objects.get_or_create(course_id=note.course_id, digest=digest, defaults=asdict(picture))
    _store_concepts(job, note, notes, changes.added)
    flag_relations(job, note)
    add_questions(job, note)
    with jobs.step(job, 0.95, _("Finishing")):
        note.replaces = earlier and Note.objects.filter(pk=earlier.pk).first()
        note.is_ready, note.report = True, report_on(notes, earlier, changes)
        note.save(update_fields=["replaces", "is_ready", "report"])


def _store_concepts(job: Job, note: Note, notes: Notes, cards: list[Card]) -> None:
    Note.objects.filter(pk=note.pk).update(unit=notes.unit, card_count=len(notes.cards))
    topic = cache(partial(topic_named, note.course_id))
    stored = 0
    for batch in batches(cards):
        concepts = [
            Concept(
                course_id=note.course_id,
                note=note,
                topic=topic(card.topic),
                line=card.line,
                front=card.front,
                back=card.back,
                card_front=card.front,
                card_back=card.back,
                card_topic=card.topic[: Topic.TITLE_LENGTH],
                aliases=list(aliases_of(card.front, card.back)),
                flags=[asdict(flag) for flag in card.flags],
                is_held_back=card.blocked,
            )
            for card in batch
        ]
        stored += len(batch)
        with jobs.step(job, 0.1 + 0.2 * stored / len(cards), _("Storing concepts")):
            Concept.objects.bulk_create(concepts)


def _take_over(job: Job, note: Note, earlier: Note, changes: Difference) -> None:
    stage = _("Updating the earlier version's concepts")
    cards = {concept.pk: card for concept, card in changes.matched if concept.note_id == earlier.pk}
    for ids in batches(cards, rows=25):
        with jobs.step(job, 0.96, stage):
            lock_course(note.course_id)
            # Read again under the lock, so that an edit made meanwhile is kept too.
            for concept in Concept.objects.filter(pk__in=ids).select_related("topic"):
                follow_card(concept, cards[concept.pk], note)
    for ids in batches(concept.pk for concept in changes.removed if concept.note_id == earlier.pk):
        with jobs.step(job, 0.97, stage):
            lock_course(note.course_id)
            gone = Concept.objects.filter(pk__in=ids)
            edited = {concept.pk for concept in gone if concept.is_edited and not concept.is_dropped}
            gone.filter(pk__in=edited).update(note=note, line=0)
            delete_concepts(note.course_id, set(ids) - edited, as_options_too=True)
    with jobs.step(job, 0.97, stage):
        Note.objects.filter(replaces=earlier).exclude(pk=note.pk).update(replaces=note)
        Note.objects.filter(pk=earlier.pk).delete()
