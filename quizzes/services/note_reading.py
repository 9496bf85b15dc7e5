"""Reading a stored note, and what adding it would change. Its preview stores no concept."""

from dataclasses import asdict, dataclass, replace

from django.utils.translation import gettext as _

from quizzes.kinds.values import Json
from quizzes.library.check import with_course_flags
from quizzes.models import Concept, Job, Note
from quizzes.notes.cards import Card, Notes, UnreadableNotes
from quizzes.notes.read import read_notes
from quizzes.notes.related import with_relation_flags
from quizzes.notes.structure import items_of
from quizzes.notes.versions import Sides, match
from quizzes.refusal import Refusal
from quizzes.services import jobs

# Of each list in a report.
MOST_SHOWN = 500
LONGEST_SHOWN = 600
# The share of an earlier note's cards that a file must still have, to pass for its new version.
SAME_NAME_SHARE = 0.25
OTHER_NAME_SHARE = 0.8


@dataclass(frozen=True)
class Difference:
    added: list[Card]
    matched: list[tuple[Concept, Card]]
    removed: list[Concept]


def read(note: Note) -> Notes:
    try:
        notes = read_notes(bytes(note.content), note.name, layout=note.layout or None, swap=note.swap)
    except UnreadableNotes as problem:
        raise Refusal(str(problem)) from None
    return replace(notes, cards=tuple(with_course_flags(notes.cards)))


def preview_note(job: Job, note_id: int) -> None:
    note = Note.objects.filter(pk=note_id).first()
    if note is None:
        return
    jobs.renew_lease(job, progress=0.2, stage=_("Reading the file"))
    notes = read(note)
    earlier = earlier_version(note, notes, any_name=True)
    cards = [
        {
            **asdict(card),
            "front": _short(card.front),
            "back": _short(card.back),
            "has_list": bool(items_of(card.back)),
        }
        for card in with_relation_flags(notes.cards[:MOST_SHOWN])
    ]
    report = {**report_on(notes, earlier, difference(notes, [earlier] if earlier else [])), "cards": cards}
    with jobs.step(job, 1, ""):
        Note.objects.filter(pk=note_id).update(
            report=report,
            unit=notes.unit,
            card_count=len(notes.cards),
            replaces=earlier and Note.objects.filter(pk=earlier.pk).first(),
        )


def earlier_version(note: Note, notes: Notes, *, any_name: bool) -> Note | None:
    """A file of another name is taken for a new version only where someone sees the preview."""
    if note.is_version_decided or note.replaces:
        return note.replaces
    others = (
        Note.objects.filter(course=note.course_id, is_ready=True, library_topic="")
        .exclude(pk=note.pk)
        .order_by("-pk")
    )
    new = _sides(notes)
    for other in sorted(
        others if any_name else others.filter(name=note.name), key=lambda o: o.name != note.name
    ):
        needed = SAME_NAME_SHARE if other.name == note.name else OTHER_NAME_SHARE
        earlier = list(other.concepts.values_list("card_front", "card_back"))
        if earlier and len(match(earlier, new).earlier_of) >= needed * len(earlier):
            return other
    return None


def difference(notes: Notes, against: list[Note]) -> Difference:
    concepts = list(Concept.objects.filter(note__in=against).select_related("topic").order_by("line", "pk"))
    found = match([(each.card_front, each.card_back) for each in concepts], _sides(notes))
    return Difference(
        added=[card for index, card in enumerate(notes.cards) if index not in found.earlier_of],
        matched=[(concepts[earlier], notes.cards[new]) for new, earlier in sorted(found.earlier_of.items())],
        removed=[concepts[index] for index in found.removed],
    )


def report_on(notes: Notes, earlier: Note | None, changes: Difference) -> Json:
    return {
        "layout": notes.layout,
        "layouts": list(notes.layouts.items()),
        "held_back": sum(card.blocked for card in notes.cards),
        "skipped_count": len(notes.skipped),
        "skipped": [{**asdict(line), "text": _short(line.text)} for line in notes.skipped[:MOST_SHOWN]],
        "changes": earlier and _changes(earlier, changes),
    }


def _changes(earlier: Note, changes: Difference) -> Json:
    changed = [
        {**_row(card), "was": _row(concept), "edited": concept.is_edited}
        for concept, card in changes.matched
        if (concept.card_front, concept.card_back) != (card.front, card.back)
    ]
    rows = {
        "added": [_row(card) for card in changes.added],
        "changed": changed,
        "removed": [{**_row(concept), "edited": concept.is_edited} for concept in changes.removed],
    }
    counts = {name: len(each) for name, each in rows.items()} | {"same": len(changes.matched) - len(changed)}
    return {
        "earlier": earlier.name,
        "counts": counts,
        **{name: each[:MOST_SHOWN] for name, each in rows.items()},
    }


def _row(card: Card | Concept) -> Json:
    front, back = (card.front, card.back) if isinstance(card, Card) else (card.card_front, card.card_back)
    return {"line": card.line, "front": _short(front), "back": _short(back)}


def _sides(notes: Notes) -> list[Sides]:
    return [(card.front, card.back) for card in notes.cards]


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}…"
