"""Whole quizzes' answers as arrays, without reading a row for each.

A worker stores them packed, with each attempt's `changed_at`. A reader takes from that copy only the attempts
that have not changed since, and reads the rest from their rows. So an old copy, or none, costs only time.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from django.db.models import Aggregate, Case, F, FloatField, Func, IntegerField, Q, TextField, Value, When
from django.db.models.functions import Cast, Coalesce, Concat, Left
from numpy.typing import NDArray

from grading.models import Answer, Attempt, PackedAnswers
from grading.statistics.responses import Flags, Ints
from quizzes.plain_rows import plain_rows

LONGEST_READING = 100
# Marks a text as a mistake's feedback and not a reading, so that one column can carry either.
MISTAKE = "\x01"
UNMARKED, MARKED, WAITS, WAIVED = range(4)

# Byte order is named, since a backup can move to another machine.
_ID = np.dtype("<i8")
_ANSWER = np.dtype([("attempt", "<i4"), ("outcome", "<i4")])
_OUTCOME = np.dtype(
    [(name, _ID) for name in ("slot", "question", "variant", "part", "state")]
    + [("credit", "<f8"), ("points", "<f8"), ("said", _ID)]
)
# With more changed attempts than a query should name, their whole quiz is read.
_MOST_NAMED = 2000


@dataclass(frozen=True)
class Packed:
    """Many students answer alike, so each answer only points at its attempt and its outcome."""

    # Each attempt's id and `changed_at`, with commas between the attempts.
    stamps: str
    users: Ints
    answers: NDArray[Any]
    # `said` is an index into `texts`, where None is a blank.
    outcomes: NDArray[Any]
    texts: list[str | None]

    def given_in(self, attempt_ids: Collection[str]) -> Flags:
        """For each answer. The ids are as the database casts them to text."""
        is_wanted = np.array([_id_in(stamp) in attempt_ids for stamp in _split(self.stamps)], bool)
        return np.asarray(is_wanted[self.answers["attempt"]])

    def stored_for(self, quiz_id: int) -> PackedAnswers:
        """Not yet saved."""
        arrays = {name: getattr(self, name).tobytes() for name in ("users", "answers", "outcomes")}
        return PackedAnswers(quiz_id=quiz_id, stamps=self.stamps, texts=self.texts, **arrays)


def answers_to(quiz_id: int) -> Packed:
    return _joined(in_parts([quiz_id]))


def in_parts(quiz_ids: Collection[int]) -> list[Packed]:
    """The answers in graded attempts, as they stand. Each attempt is in one part."""
    stamps = stamps_of(quiz_ids)
    parts, changed = [], dict(stamps)
    for stored in PackedAnswers.objects.filter(quiz__in=stamps):
        part = _unpacked(stored)
        if part.stamps == changed.pop(stored.pk):
            parts.append(part)
            continue
        current, held = set(_split(stamps[stored.pk])), _split(part.stamps)
        parts.append(_only(part, [stamp in current for stamp in held]))
        changed[stored.pk] = ",".join(current.difference(held))
    return [*parts, read(changed)]


def stamps_of(quiz_ids: Collection[int]) -> dict[int, str]:
    """By quiz. Read them before the answers, so that a change in between leaves an outdated stamp."""
    stamp = Concat(
        Cast("pk", TextField()), Value(" "), Cast("changed_at", TextField()), output_field=TextField()
    )
    return dict(
        Attempt.objects.filter(quiz__in=quiz_ids).values_list("quiz").annotate(all=_WithCommas(stamp))
    )


def read(stamps: dict[int, str]) -> Packed:
    """Those attempts, from their rows."""
    joined = ",".join(filter(None, stamps.values()))
    places = {_id_in(stamp): place for place, stamp in enumerate(_split(joined))}
    wanted = Q(pk__in=places) if len(places) <= _MOST_NAMED else Q(quiz__in=stamps)
    rows = Answer.objects.filter(attempt__in=Attempt.objects.graded().filter(wanted)).order_by()
    users, answers = [0] * len(places), []
    outcomes: dict[tuple[Any, ...], int] = {}
    for row in plain_rows(rows.values_list(Cast("attempt", TextField()), "attempt__user", *_columns())):
        if (place := places.get(row[0])) is not None:
            users[place] = row[1]
            answers.append((place, outcomes.setdefault(row[2:], len(outcomes))))
    texts: dict[str | None, int] = {None: 0}
    distinct = [(*each[:-1], texts.setdefault(each[-1], len(texts))) for each in outcomes]
    return Packed(
        joined, np.array(users, _ID), np.array(answers, _ANSWER), np.array(distinct, _OUTCOME), list(texts)
    )


def _columns() -> list[Any]:
    """In the order of `_OUTCOME`."""
    state = Case(
        When(credit=None, then=UNMARKED),
        When(~Q(waiver=""), then=WAIVED),
        When(waits=True, then=WAITS),
        default=MARKED,
    )
    said = Case(
        # Saving an answer does not move the stamp.
        When(credit=None, then=None),
        When(~Q(mistake=""), then=Concat(Value(MISTAKE), F("mistake"), output_field=TextField())),
        default=Left(_ReadingValue("reading"), LONGEST_READING),
        output_field=TextField(),
    )
    slot, part = (
        Coalesce(name, none, output_field=IntegerField()) for name, none in (("slot", 0), ("part", -1))
    )
    credit, points = (Coalesce(Cast(name, FloatField()), 0.0) for name in ("credit", "points"))
    return [slot, "variant__question", "variant", part, state, credit, points, said]


def _unpacked(stored: PackedAnswers) -> Packed:
    return Packed(
        stored.stamps,
        np.frombuffer(stored.users, _ID),
        np.frombuffer(stored.answers, _ANSWER),
        np.frombuffer(stored.outcomes, _OUTCOME),
        stored.texts,
    )


def _only(part: Packed, is_kept: list[bool]) -> Packed:
    """Given for each attempt."""
    kept = np.array(is_kept, bool)
    answers = part.answers[kept[part.answers["attempt"]]]
    answers["attempt"] = (np.cumsum(kept) - 1)[answers["attempt"]]
    stamps = ",".join(compress(_split(part.stamps), is_kept))
    return Packed(stamps, part.users[kept], answers, part.outcomes, part.texts)


def _joined(parts: Sequence[Packed]) -> Packed:
    users, answers, outcomes = (
        np.concatenate([getattr(part, name) for part in parts]) for name in ("users", "answers", "outcomes")
    )
    texts: dict[str | None, int] = {}
    first_attempt = first_answer = first_outcome = 0
    for part in parts:
        its_answers = answers[first_answer:][: len(part.answers)]
        its_answers["attempt"] += first_attempt
        its_answers["outcome"] += first_outcome
        numbers = np.array([texts.setdefault(text, len(texts)) for text in part.texts])
        outcomes["said"][first_outcome:][: len(part.outcomes)] = numbers[part.outcomes["said"]]
        first_attempt += len(part.users)
        first_answer += len(part.answers)
        first_outcome += len(part.outcomes)
    return Packed(
        ",".join(part.stamps for part in parts if part.stamps), users, answers, outcomes, list(texts)
    )


def _split(stamps: str) -> list[str]:
    return stamps.split(",") if stamps else []


def _id_in(stamp: str) -> str:
    return stamp.partition(" ")[0]


class _WithCommas(Aggregate):
    function, template = "STRING_AGG", "%(function)s(%(expressions)s, ',')"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT")


class _ReadingValue(Func):
    """As `KT`, which on SQLite cannot tell no answer from the word "null"."""

    template = "(%(expressions)s ->> 'value')"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="JSON_EXTRACT(%(expressions)s, '$.value')")
