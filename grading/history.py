"""What has happened to an attempt, as one person may see it."""

from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from grading.access import AttemptView
from grading.models import THE_ATTEMPT, Attempt, Outcome, Save, ScoreChange, TimeGiven
from grading.services.regrading import KEY_ACTIONS
from quizzes.prepared import Select
from quizzes.templatetags.display import points

_CHANGES = Select(ScoreChange.objects.filter(attempt=THE_ATTEMPT).select_related("regrade", "by"))
_REFUSED = Select(
    Save.objects.filter(attempt=THE_ATTEMPT, outcome=Outcome.LATE).order_by("position", "given_at")
)


@dataclass(frozen=True)
class Change:
    made_at: datetime
    before: Decimal
    after: Decimal | None
    what: str
    position: int | None
    reason: str
    by: str


def changes_of(view: AttemptView) -> list[Change]:
    """A question's number and a person's words could tell its key, so those wait for the keys."""
    found = []
    is_shown = view.shows.score and not view.attempt.is_open
    for each in _CHANGES(attempt=view.attempt.pk) if is_shown else ():
        change = Change(
            each.made_at, each.before, each.after, each.what, each.position, each.reason, str(each.by)
        )
        is_waiver = each.regrade is not None and each.regrade.action not in KEY_ACTIONS
        is_safe = view.shows.keys or each.position is None or is_waiver
        found.append(change if is_safe else replace(change, position=None, reason=""))
    return found


def refused_saves(attempt: Attempt) -> list[Save]:
    return _REFUSED(attempt=attempt.pk)


@dataclass(frozen=True)
class Moment:
    at: datetime
    what: str
    save: Save | None = None


def timeline(attempt: Attempt) -> list[Moment]:
    """For staff."""
    moments = [
        Moment(attempt.started_at, _("Started")),
        *(
            Moment(save.received_at, save.get_outcome_display(), save)
            for save in attempt.saves.order_by("pk")
        ),
        *(Moment(each.made_at, _time_given(each)) for each in attempt.time_given.select_related("by")),
    ]
    if attempt.submitted_at:
        ending = _("Time ran out") if attempt.ran_out_of_time else _("Submitted")
        moments.append(Moment(attempt.submitted_at, f"{ending} · {attempt.receipt}"))
    moments += (Moment(each.made_at, _changed(each)) for each in attempt.changes.select_related("by"))
    return sorted(moments, key=lambda moment: moment.at)


def _time_given(given: TimeGiven) -> str:
    words = ngettext("%(by)s gave %(count)d minute", "%(by)s gave %(count)d minutes", given.minutes)
    return words % {"by": given.by, "count": given.minutes} + (_(" for an outage") if given.outage_id else "")


def _changed(change: ScoreChange) -> str:
    scores = points(change.before) + ("" if change.after is None else f" → {points(change.after)}")
    return f"{change.what} ({change.by}): {scores}. {change.reason}"
