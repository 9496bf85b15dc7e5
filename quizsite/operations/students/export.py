"""A student's records as a zip for the student. It tells no key or score that the site still hides."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.text import get_valid_filename

from grading.disclosure import NOTHING, Shows, shown_of_each
from grading.models import Answer, Attempt, Exercise, Save
from quizsite.accounts.models import User
from quizsite.operations.private_files import new_zip
from quizsite.operations.students.records import records_of
from quizzes.models import Course, Note, Quiz

# Secrets, and what would tell a key or a hidden score.
NEVER = {
    "User": {"password"},
    "Token": {"digest"},
    "PersonalLink": {"digest", "password_digest"},
    "AccessAttempt": {"get_data", "post_data", "path_info"},
    "Course": {"join_code"},
    "Note": {"content", "report"},
    "Answer": {"slot_id", "variant_id", "option_order", "reading"},
    "Save": {"reading"},
    "Exercise": {"content", "option_order", "readings"},
    "Learner": {"attempts_seen"},
    "Delivery": {"body"},
    "Passback": {"score", "waits", "error"},
}
WITH_THE_SCORE = {
    "Attempt": {"score", "manual_score", "waiting"},
    "ScoreChange": {"before", "after"},
}
WITH_THE_KEYS = {
    "Answer": {"credit", "manual_credit", "mistake", "needs_a_person", "waits", "waiver"},
    "ScoreChange": {"position", "reason"},
    "RegradeRequest": {"reply"},
}


def export(user: User, path: Path) -> None:
    attempts = list(user.attempts.select_related("quiz"))
    of_quiz = shown_of_each({each.quiz for each in attempts}, timezone.now())
    shows = {each.pk: NOTHING if each.is_open else of_quiz[each.quiz_id] for each in attempts}
    records = records_of(user)
    with new_zip(path) as archive:
        for model, rows in records.items():
            name = f"{model._meta.verbose_name}.json".replace(" ", "-")
            with archive.open(name, "w", force_zip64=True) as file:
                file.writelines(part.encode(errors="backslashreplace") for part in _as_json(rows, shows))
        for note in records.get(Note, Note.objects.none()).iterator(chunk_size=1):
            archive.writestr(f"notes/{get_valid_filename(f'{note.pk}-{note.name}')}", bytes(note.content))


def _as_json(rows: QuerySet[Any], shows: dict[Any, Shows]) -> Iterator[str]:
    titled = [each.name for each in rows.model._meta.fields if each.related_model in (Course, Quiz)]
    if joined := [*titled, *(["variant"] if rows.model is Answer else [])]:
        rows = rows.select_related(*joined)
    yield "["
    for index, row in enumerate(rows.iterator(chunk_size=1 if rows.model is Note else 200)):
        titles = {name: getattr(getattr(row, name), "title", None) for name in titled}
        record = titles | _in_words(row) | _fields(row, shows)
        yield ("," if index else "") + "\n" + json.dumps(record, cls=DjangoJSONEncoder, ensure_ascii=False)
    yield "\n]\n"


def _fields(row: Model, shows: dict[Any, Shows]) -> dict[str, Any]:
    kind = type(row).__name__
    shown = shows.get(row.pk if isinstance(row, Attempt) else getattr(row, "attempt_id", None), NOTHING)
    hidden = {
        *(() if shown.score else WITH_THE_SCORE.get(kind, ())),
        *(() if shown.keys else WITH_THE_KEYS.get(kind, ())),
    }
    names = [each.attname for each in row._meta.fields if each.attname not in NEVER.get(kind, ())]
    return {name: "(not yet released)" if name in hidden else getattr(row, name) for name in names}


def _in_words(row: Model) -> dict[str, Any]:
    match row:
        case Answer():
            return {"question": row.of_its_part(row.variant.shown)["stem"], "read_as": row.read().read_as}
        case Save():
            return {"read_as": row.in_words}
        case Exercise():
            return {
                "question": row.content["stem"],
                "read_as": [each.get("read_as") for each in row.readings],
            }
    return {}
