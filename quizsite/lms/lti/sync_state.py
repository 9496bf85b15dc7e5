"""Where each student's score stands on its way to the LMS."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from grading.gradebook.counting import counting_scores
from grading.models import Attempt
from quizsite.lms.lti.services.scheduling import crashed_passback
from quizsite.lms.models import Passback, PassbackState, ResourceLink
from quizzes.models import Membership, Role

STATES = [*PassbackState.values, "retrying", "no_score", "not_in_lms", "off"]


@dataclass(frozen=True)
class SyncState:
    member: Membership
    state: str
    passback: Passback | None = None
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
    passbacks = {each.subject: each for each in link.passbacks.all()}
    students = Membership.objects.filter(course=link.quiz.course_id, role=Role.STUDENT).select_related("user")
    states = []
    for member in students:
        row, counted = passbacks.get(member.lms_subject), scores.get((member.user_id, link.quiz.pk))
        if counted is None and row is None:
            states.append(SyncState(member, "no_score"))
        elif not member.lms_subject:
            states.append(SyncState(member, "not_in_lms"))
        elif row is None or row.score != (counted.score if counted else None):
            states.append(SyncState(member, PassbackState.WAITING if link.sends_scores else "off"))
        elif row.state == PassbackState.WAITING and (row.error or not link.sends_scores):
            states.append(SyncState(member, "retrying" if link.sends_scores else "off", row))
        else:
            states.append(SyncState(member, row.state, row))
    if crashed := crashed_passback(link.quiz.course_id).first():
        states = [
            replace(each, state="retrying", job_error=crashed.error)
            if each.state == PassbackState.WAITING
            else each
            for each in states
        ]
    return sorted(states, key=lambda each: (not each.is_trouble, each.member.name.casefold()))
