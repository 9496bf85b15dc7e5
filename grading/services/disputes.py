"""Changes to one attempt: manual marks, late answers, and a student's request for a regrade."""

from collections.abc import Collection
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from grading.models import Answer, Attempt, Outcome, RegradeRequest
from grading.services.impartiality import refuse_own
from grading.services.saving import accept_save
from grading.services.scoring import rescore
from quizzes.refusal import Refusal
from quizzes.templatetags.display import points as as_points

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@transaction.atomic
def override_score(attempt: Attempt, score: Decimal | None, comment: str, *, by: "User") -> None:
    """None goes back to the sum of the answers."""
    refuse_own(attempt, by)
    attempt = _locked(attempt)
    _require_within(score, attempt.max_score)
    attempt.manual_score = score
    what = _("The score set by hand was removed") if score is None else _("The score was set by hand")
    rescore([attempt], Answer.objects.none(), by=by, what=what, reason=comment, always_record=True)


@transaction.atomic
def mark_answer(attempt: Attempt, position: int, points: Decimal | None, comment: str, *, by: "User") -> None:
    """None goes back to the automatic mark."""
    refuse_own(attempt, by)
    attempt = _locked(attempt)
    answer = get_object_or_404(attempt.answers.all(), position=position)
    _require_within(points, answer.points)
    answer.manual_credit = None if points is None else answer.credit_for(points)
    answer.save(update_fields=["manual_credit"])
    what = _("The mark given by hand was removed") if points is None else _("Marked by hand")
    answers = Answer.objects.filter(variant=answer.variant_id)
    rescore([attempt], answers, by=by, what=what, reason=comment, position=position, always_record=True)


@transaction.atomic
def accept_late_saves(attempt: Attempt, save_ids: Collection[int], *, by: "User") -> None:
    refuse_own(attempt, by)
    attempt = _locked(attempt)
    saves = attempt.saves.filter(pk__in=save_ids, outcome=Outcome.LATE)
    for save in saves.order_by("given_at", "pk"):
        accept_save(save)
        what = _("An answer that came late was accepted")
        rescore([attempt], Answer.objects.all(), by=by, what=what, position=save.position, always_record=True)


@transaction.atomic
def ask_for_regrade(attempt: Attempt, position: int, text: str) -> None:
    """Asking again before the reply replaces the text."""
    attempt = _locked(attempt)
    get_object_or_404(attempt.answers.all(), position=position)
    attempt.requests.update_or_create(position=position, answered_at=None, defaults={"text": text})


def reply_to_request(attempt: Attempt, position: int, reply: str, *, by: "User", now: datetime) -> None:
    refuse_own(attempt, by)
    requests = RegradeRequest.objects.filter(attempt=attempt, position=position, answered_at=None)
    if not requests.update(reply=reply, answered_at=now):
        raise Refusal(_("No request on this question waits for a reply."))


def _locked(attempt: Attempt) -> Attempt:
    attempt = Attempt.objects.select_for_update().get(pk=attempt.pk)
    if attempt.is_open:
        raise Refusal(_("This attempt is still under way."))
    return attempt


def _require_within(points: Decimal | None, most: Decimal) -> None:
    if points is not None and not 0 <= points <= most:
        raise Refusal(_("Give from 0 to %s points.") % as_points(most), status=400)
