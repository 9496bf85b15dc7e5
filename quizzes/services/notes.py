"""Notes: stored at once, and read by a worker."""

from hashlib import sha256

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.models import Course, Job, JobKind, JobState, Note
from quizzes.notes.limits import MAX_BYTES
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.concepts import delete_concepts, regenerate
from quizzes.services.courses import lock_course
from quizzes.storable import storable


def read_upload(upload: UploadedFile) -> bytes:
    if (upload.size or 0) > MAX_BYTES:
        message = _("“%(name)s” is larger than %(limit)d MB. Split it into smaller files.")
        raise Refusal(message % {"name": upload.name, "limit": MAX_BYTES // 2**20}, status=413)
    return bytes(upload.read())


@transaction.atomic
def add_note(
    course: Course, name: str, content: bytes, *, preview: bool = False, layout: str = "", swap: bool = False
) -> tuple[Note, bool]:
    """Returns the note, and whether a job was started: sending the same file again stores nothing twice."""
    lock_course(course.pk)
    note, _created = Note.objects.get_or_create(
        course=course, digest=sha256(content).hexdigest(), defaults={"content": content}
    )
    if note.job is not None and note.job.state != JobState.FAILED:
        if note.job.kind == JobKind.IMPORT_NOTE:
            if (layout and layout != note.layout) or (swap and not note.swap):
                raise Refusal(
                    _("This file is in the course already. To read it another way, delete its note first.")
                )
            return note, False
        if preview:
            return note, False
    note.name, note.layout, note.swap = storable(name)[:255], layout, swap
    _start(note, JobKind.PREVIEW_NOTE if preview else JobKind.IMPORT_NOTE, "name", "layout", "swap")
    return note, True


@transaction.atomic
def read_again(note: Note, *, layout: str, swap: bool, replaces: Note | None) -> None:
    note = _locked(note)
    if note.is_ready or note.is_busy:
        raise Refusal(_("This note has been added already, or is being read. Reload its page."))
    note.layout, note.swap, note.replaces, note.is_version_decided = layout, swap, replaces, True
    _start(note, JobKind.PREVIEW_NOTE, "layout", "swap", "replaces", "is_version_decided")


@transaction.atomic
def approve_note(note: Note) -> None:
    """Does nothing unless its preview is waiting, so a double click adds it once."""
    if (note := _locked(note)).awaits_approval:
        _start(note, JobKind.IMPORT_NOTE)


def _locked(note: Note) -> Note:
    lock_course(note.course_id)
    return Note.objects.get(pk=note.pk)


def _start(note: Note, kind: JobKind, *changed: str) -> None:
    note.job = jobs.enqueue(note.course_id, kind, note_id=note.pk)
    note.save(update_fields=["job", *changed])


def delete_note(note: Note) -> None:
    """Attempts keep the questions that they showed."""
    # Cancelled first, so that its worker writes nothing while the rest is deleted.
    its_job = Job.objects.unfinished().filter(pk=note.job_id or 0)
    its_job.update(state=JobState.FAILED, error=_("The note was deleted."))
    for batch in batches(list(note.concepts.values_list("pk", flat=True))):
        delete_concepts(note.course_id, batch)
    with transaction.atomic():
        note.delete()
        if note.is_ready:
            regenerate(note.course_id)
