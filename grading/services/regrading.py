"""Changing how a question is marked, for everyone who had it."""

from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from grading.models import Action, Answer, Attempt, Regrade, ScoreChange
from grading.services.scoring import rescore
from grading.services.submitting import submit_overdue
from quizzes.kinds.rekeying import NewKey, rekeyed
from quizzes.kinds.values import InvalidQuestion
from quizzes.models import Question, Quiz, Variant
from quizzes.refusal import Refusal
from quizzes.services.courses import lock_course

if TYPE_CHECKING:
    from quizsite.accounts.models import User

KEY_ACTIONS = (Action.KEY, Action.ACCEPT)


@dataclass(frozen=True)
class Plan:
    quiz: Quiz
    question: Question
    action: Action
    # For the key actions. A calculation's key belongs to one of its variants.
    key: NewKey | None = None
    variant_id: int | None = None


@dataclass(frozen=True)
class Effect:
    # Of the graded attempts whose score moves.
    changes: list[ScoreChange]
    attempt_count: int
    manual_marks_kept: int


def preview_regrade(plan: Plan, *, by: "User", now: datetime) -> Effect:
    """It is done and undone, so that a preview cannot differ from the real thing."""
    submit_overdue(Attempt.objects.filter(quiz=plan.quiz), now=now)
    with transaction.atomic():
        effect = regrade(plan, "", by=by, now=now)
        transaction.set_rollback(True)
    return effect


@transaction.atomic
def regrade(plan: Plan, reason: str, *, by: "User", now: datetime) -> Effect:
    lock_course(plan.quiz.course_id)
    record = Regrade(quiz=plan.quiz, question=plan.question, action=plan.action, reason=reason, by=by)
    answers = Answer.objects.filter(variant__question=plan.question)
    if plan.action not in KEY_ACTIONS:
        answers = answers.filter(attempt__quiz=plan.quiz)
    elif plan.question.calculation:
        answers = answers.filter(variant=plan.variant_id or 0)
    having = Attempt.objects.filter(pk__in=answers.values("attempt"))
    submit_overdue(having, now=now)
    # Open ones are locked too, so that none is submitted under the old key and then missed.
    attempts = [each for each in having.select_for_update().order_by("pk") if not each.is_open]
    if plan.action in KEY_ACTIONS:
        record.markings_before = _change_key(plan)
    record.save()
    changes = rescore(
        attempts,
        answers,
        by=by,
        what=str(plan.action.label),
        reason=reason,
        regrade=record,
        always_record=plan.action not in KEY_ACTIONS,
    )
    return Effect(
        [change for change in changes if change.difference and not change.attempt.is_preview],
        sum(not attempt.is_preview for attempt in attempts),
        sum(attempt.manual_score is not None for attempt in attempts)
        + answers.filter(manual_credit__isnull=False, attempt__manual_score=None).count(),
    )


def _change_key(plan: Plan) -> dict[int, object]:
    """In the bank too, so that later quizzes get the right one. Returns the markings as they were."""
    assert plan.key
    question = Question.objects.get(pk=plan.question.pk)
    variants = question.variants.all()
    changed = list(variants.filter(pk=plan.variant_id or 0) if question.calculation else variants)
    if not changed:
        raise Refusal(_("Each student had other numbers. Say which variant's key is to change."), status=400)
    before: dict[int, object] = {variant.pk: variant.marking for variant in changed}
    try:
        for variant in changed:
            variant.marking = rekeyed(variant.load(), plan.key).to_json()
        if not question.calculation:
            question.hold(rekeyed(question.load(), plan.key)).save(update_fields=["content", "text"])
    except InvalidQuestion as problem:
        raise Refusal(str(problem), status=400) from None
    Variant.objects.bulk_update(changed, ["marking"])
    return before
