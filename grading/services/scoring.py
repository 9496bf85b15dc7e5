"""Credits and scores. Callers hold the locks of the attempts."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from textwrap import wrap
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db.models import QuerySet, UUIDField
from django.utils.crypto import salted_hmac

from grading.marks import marks, mistake_in
from grading.models import THE_ATTEMPT, Action, Answer, Attempt, Regrade, ScoreChange, Waiver
from grading.services.announcing import announce_changes, announce_graded
from quizzes.prepared import Given, Select, Update

if TYPE_CHECKING:
    from quizsite.accounts.models import User

_WAIVERS: dict[str, str] = {Action.EVERYONE: Waiver.EVERYONE, Action.VOID: Waiver.VOID, Action.RESTORE: ""}
_WAIVED = Select(
    Regrade.objects.filter(quiz=Given("quiz"), action__in=_WAIVERS)
    .order_by("pk")
    .values_list("question", "action")
)
_TO_MARK = Select(
    Answer.objects.filter(attempt=THE_ATTEMPT)
    .select_related("variant")
    .defer("variant__shown", "given_at", "option_order")
)
_STORE_MARK = Update(
    Answer.objects.filter(pk=Given("id")), "credit", "mistake", "waiver", "needs_a_person", "waits"
)
_ONE_ATTEMPT = Attempt.objects.filter(pk=Given("id", UUIDField()))
_STORE_SCORE = Update(_ONE_ATTEMPT, "score", "waiting", "penalty", "manual_score")
_STORE_ENDING = Update(_ONE_ATTEMPT, "score", "waiting", "penalty", "submitted_at", "receipt")


def score_attempt(attempt: Attempt) -> None:
    """As it ends."""
    answers = _TO_MARK(attempt=attempt.pk)
    _mark(answers, {attempt.pk: attempt.quiz_id})
    _add_up(attempt, answers)
    signed = json.dumps([str(attempt.pk), *(answer.value for answer in answers)])
    attempt.receipt = "-".join(wrap(salted_hmac("receipt", signed).hexdigest()[:12].upper(), 4))
    _STORE_ENDING.many([attempt])
    announce_graded(attempt)


def rescore(
    attempts: Sequence[Attempt],
    answers: QuerySet[Answer],
    *,
    by: "User",
    what: str,
    reason: str = "",
    position: int | None = None,
    regrade: Regrade | None = None,
    always_record: bool = False,
) -> list[ScoreChange]:
    """Marks these answers again, with all the parts of their problems, and records each score that moves."""
    quizzes = {attempt.pk: attempt.quiz_id for attempt in attempts}
    rows = answers.filter(attempt__in=quizzes).select_related("variant").defer("variant__shown")
    marked = list(rows.order_by("attempt", "position"))
    _mark(marked, quizzes)
    positions = {answer.attempt_id: answer.position for answer in reversed(marked)}
    credits = defaultdict(list)
    all_answers = Answer.objects.filter(attempt__in=quizzes).order_by()
    for row in all_answers.values_list("attempt_id", "points", "credit", "waiver", "waits", named=True):
        credits[row.attempt_id].append(row)
    changes, moved = [], []
    for attempt in attempts:
        before, waiting = attempt.score or Decimal(0), attempt.waiting
        _add_up(attempt, credits[attempt.pk])
        # An essay marked with nought moves no score, but makes it final.
        if (attempt.score, attempt.waiting) != (before, waiting):
            moved.append((attempt, before))
        if attempt.score != before or always_record:
            changes.append(
                ScoreChange(
                    attempt=attempt,
                    position=position or positions.get(attempt.pk),
                    before=before,
                    after=attempt.score,
                    what=what,
                    reason=reason,
                    regrade=regrade,
                    by=by,
                )
            )
    _STORE_SCORE.many(attempts)
    announce_changes(moved, "marked")
    return ScoreChange.objects.bulk_create(changes)


def waivers_in(quiz_ids: Iterable[int]) -> dict[tuple[int, int], str]:
    """By quiz and question."""
    return {
        (quiz, question): _WAIVERS[action] for quiz in quiz_ids for question, action in _WAIVED(quiz=quiz)
    }


def _mark(answers: Sequence[Answer], quizzes: dict[UUID, int]) -> None:
    waivers = waivers_in(set(quizzes.values()))
    for answer, marked in zip(answers, marks(answers), strict=True):
        answer.waiver = waivers.get((quizzes[answer.attempt_id], answer.variant.question_id), "")
        by_rule = Decimal(1) if answer.waiver == Waiver.EVERYONE else marked.credit
        answer.credit = by_rule if answer.manual_credit is None else answer.manual_credit
        answer.mistake = mistake_in(answer, marked)
        answer.needs_a_person = bool(marked.rulings) and not answer.waiver and answer.manual_credit is None
        answer.waits = answer.needs_a_person and marked.waits
    _STORE_MARK.many(answers)


def _add_up(attempt: Attempt, answers: Sequence[Any]) -> None:
    """The rest make up for a void question, so that everyone's score stays out of the same total."""
    counted = [answer for answer in answers if answer.waiver != Waiver.VOID]
    possible = sum(answer.points for answer in counted)
    earned = sum(answer.credit * answer.points for answer in counted)
    score = earned * attempt.max_score / possible if possible else attempt.max_score
    if attempt.manual_score is None:
        attempt.score = round(score * (100 - attempt.penalty) / Decimal(100), 4)
        attempt.waiting = sum(answer.waits for answer in counted)
    else:
        attempt.score, attempt.waiting = attempt.manual_score, 0
