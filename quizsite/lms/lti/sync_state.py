"""Where each student's score stands on its way to the LMS."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from grading.gradebook.counting import counting_scores
from grading.models import Attempt
from quizsite.lms.lti.services.scheduling import crashed_passback
from quizsite.lms.models import PassbackState, ResourceLink
from quizzes.models import Membership, Role
from quizzes.models.course import MEMBERS_NAME

STATES = [*PassbackState.values, "retrying", "no_score", "not_in_lms", "off"]
_SHOWN = ("subject", "state", "score", "max_score", "waits", "stamp", "retry_at", "error")


class SyncState(NamedTuple):
    member_id: int
    name: str
    state: str
    # The `_SHOWN` fields of a Passback.
    passback: Any = None
    job_error: str = ""

    @property
    def error(self) -> str:
        return self.job_error or (self.passback.error if self.passback else "")

    @property
    def label(self) -> str:
        own = {
            "retrying": _("Will be tried again"),
            "no_score": _("No score yet"),
            "not_in_lms": _("Not linked to the LMS"),
            "off": _("Not sent"),
        }
        return own.get(self.state) or str(PassbackState(self.state).label)

    @property
    def is_trouble(self) -> bool:
        return self.state in ("retrying", "not_in_lms", PassbackState.REFUSED)


def sync_states(link: ResourceLink) -> list[SyncState]:
    """Those that need a look come first."""
    assert link.quiz
    scores = counting_scores(Attempt.objects.filter(quiz=link.quiz))
    passbacks = {each.subject: each for each in link.passbacks.values_list(*_SHOWN, named=True)}
    students = Membership.objects.filter(course=link.quiz.course_id, role=Role.STUDENT)
    states = []
    for pk, user, subject, name in students.values_list("pk", "user", "lms_subject", MEMBERS_NAME):
        row, counted = passbacks.get(subject), scores.get((user, link.quiz.pk))
        if counted is None and row is None:
            states.append(SyncState(pk, name, "no_score"))
        elif not subject:
            states.append(SyncState(pk, name, "not_in_lms"))
        elif row is None or row.score != (counted.score if counted else None):
            states.append(SyncState(pk, name, PassbackState.WAITING if link.sends_scores else "off"))
        elif row.state == PassbackState.WAITING and (row.error or not link.sends_scores):
            states.append(SyncState(pk, name, "retrying" if link.sends_scores else "off", row))
        else:
            states.append(SyncState(pk, name, row.state, row))
    if crashed := crashed_passback(link.quiz.course_id).first():
        states = [
            each._replace(state="retrying", job_error=crashed.error)
            if each.state == PassbackState.WAITING
            else each
            for each in states
        ]
    return sorted(states, key=lambda each: (not each.is_trouble, each.name.casefold(), each.member_id))
