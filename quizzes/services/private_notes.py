"""A person's private notes live in a course that has no members, so they give no right to anything."""

from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from quizzes.models import Concept, Course, JobState, Note, Picture
from quizzes.notes.cards import PICTURE, Notes
from quizzes.refusal import Refusal
from quizzes.services.courses import lock_course
from quizzes.services.notes import add_note

if TYPE_CHECKING:
    from quizsite.accounts.models import User

MOST_NOTES = 30
MOST_CARDS = 2000
# For the files, and as much again for the pictures in them.
MOST_MB = 20


def private_course(user: "User") -> Course:
    defaults = {"title": _("Your own notes"), "joins_by_link": False}
    return Course.objects.get_or_create(private_to=user, defaults=defaults)[0]


@transaction.atomic
def add_private_note(user: "User", name: str, content: bytes) -> tuple[Note, bool]:
    """As `add_note`, with no preview to approve."""
    course = lock_course(private_course(user).pk)
    note, is_new = add_note(course, name, content)
    if course.notes.count() > MOST_NOTES:
        raise Refusal(_("You can keep %d notes. Delete one to make room.") % MOST_NOTES, status=413)
    if bytes_stored(course) > MOST_MB * 2**20:
        message = _(
            "With “%(name)s” your notes would be over %(limit)d MB. Delete some, or send a smaller file."
        )
        raise Refusal(message % {"name": name, "limit": MOST_MB}, status=413)
    return note, is_new


def bytes_stored(course: Course) -> int:
    return int(course.notes.aggregate(size=Sum(Length("content")))["size"] or 0)


def require_room(note: Note, notes: Notes, earlier: Note | None) -> None:
    """Called by the import, once it knows what the file holds and which note it replaces."""
    if not note.course.is_private:
        return
    others = Concept.objects.filter(course=note.course_id).exclude(note__in=filter(None, [note, earlier]))
    if others.count() + len(notes.cards) > MOST_CARDS:
        message = _(
            "This has %(count)d cards, and you can keep %(limit)d in all. Delete a note, or split this one."
        )
        raise Refusal(message % {"count": len(notes.cards), "limit": MOST_CARDS})
    _delete_unused_pictures(note.course)
    held = note.course.pictures.exclude(digest__in=notes.pictures).aggregate(size=Sum(Length("content")))
    if (held["size"] or 0) + sum(len(each.content) for each in notes.pictures.values()) > MOST_MB * 2**20:
        raise Refusal(
            _("The pictures in your notes would be over %d MB. Delete a note to make room.") % MOST_MB
        )


@transaction.atomic
def tidy_up(course: Course) -> None:
    """After a note is deleted. A running import stores its pictures before the concepts that use them."""
    lock_course(course.pk)
    if not course.notes.filter(job__state=JobState.RUNNING).exists():
        _delete_unused_pictures(course)


def _delete_unused_pictures(course: Course) -> None:
    sides = course.concepts.values_list("front", "back")
    used = {found[2] for card in sides for side in card for found in PICTURE.finditer(side)}
    Picture.objects.filter(course=course).exclude(digest__in=used).delete()
