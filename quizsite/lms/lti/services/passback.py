"""The job that makes the LMS's scores the same as those here. It compares, so it can run at any time."""

import time
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from grading.disclosure import shown_to_students
from grading.gradebook.counting import counting_scores
from grading.models import Attempt
from quizsite.lms.lti.client import Client, Rejected
from quizsite.lms.lti.grade_service import find_or_make_column, post_score
from quizsite.lms.models import Context, Passback, PassbackState, Platform, ResourceLink
from quizsite.lms.outbound import Unreachable
from quizzes.models import Job, Membership, Quiz, Role
from quizzes.services import jobs
from quizzes.services.batches import batches

# Then other jobs get a turn, and the next chore goes on with it.
TURN_SECONDS = 120
FIRST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(minutes=30)
# For a score that the LMS rejects. An outage is waited out, however long.
MAX_TRIES = 12
_WANTED = ("score", "max_score", "waits", "submitted_at")


def pass_back(job: Job) -> None:
    contexts = Context.objects.select_related("platform").filter(platform__is_active=True)
    if (context := contexts.filter(course=job.course_id).first()) is None:
        return
    client, ends = Client(context.platform, partial(jobs.keep_lease, job)), time.monotonic() + TURN_SECONDS
    links = context.links.select_related("quiz").filter(sends_scores=True).exclude(quiz=None)
    while time.monotonic() < ends and (
        link := links.filter(due_at__lte=timezone.now()).order_by("due_at").first()
    ):
        assert link.quiz
        _compare(job, link, link.quiz)
        try:
            _send_all(job, client, link, ends)
        except Unreachable as problem:
            _wait_out(link, str(problem))
        _come_back(link)


def _compare(job: Job, link: ResourceLink, quiz: Quiz) -> None:
    is_shown = shown_to_students(quiz, timezone.now()).score
    held = {each.subject: each for each in link.passbacks.all()}
    changed = []
    for subject, wanted in _wanted(quiz).items():
        row = held.get(subject)
        if wanted is None and row is None:
            continue
        row = row or Passback(link=link, subject=subject)
        values = wanted or (None, row.max_score, False, None)
        is_same = values == tuple(getattr(row, name) for name in _WANTED)
        state = PassbackState.WAITING if is_shown else PassbackState.HIDDEN
        if is_same and row.state in (state, PassbackState.SENT, PassbackState.REFUSED):
            continue
        row.is_submission_told &= values[-1] == row.submitted_at
        vars(row).update(zip(_WANTED, values, strict=True), state=state, tries=0, retry_at=None, error="")
        changed.append(row)
    for rows in batches(changed, rows=30):
        with jobs.step(job, 0, ""):
            for row in rows:
                row.save()
    # A score that never left needs no clearing, and a student who has left gets no more.
    link.passbacks.filter(
        Q(score=None, stamp=None) | ~Q(subject__in=_students(quiz).values("lms_subject"))
    ).delete()
    ResourceLink.objects.filter(pk=link.pk).update(counts=quiz.counts)


def _students(quiz: Quiz) -> QuerySet[Membership]:
    return Membership.objects.filter(course=quiz.course_id, role=Role.STUDENT).exclude(lms_subject="")


def _wanted(quiz: Quiz) -> dict[str, tuple[object, ...] | None]:
    attempts = Attempt.objects.filter(quiz=quiz)
    counted = counting_scores(attempts)
    submitted = dict(attempts.values_list("pk", "submitted_at"))
    return {
        subject: each and (each.score, each.max_score, each.waits, submitted.get(each.attempt_id))
        for user_id, subject in _students(quiz).values_list("user", "lms_subject")
        for each in [counted.get((user_id, quiz.pk))]
    }


def _due(link: ResourceLink) -> QuerySet[Passback]:
    is_due = Q(retry_at=None) | Q(retry_at__lte=timezone.now())
    return link.passbacks.filter(is_due, state=PassbackState.WAITING).order_by("tries", "pk")


def _send_all(job: Job, client: Client, link: ResourceLink, ends: float) -> None:
    rows = list(_due(link))
    if not rows:
        return
    rests_until = link.context.platform.rests_until
    if rests_until and rests_until > timezone.now():
        _due(link).update(retry_at=rests_until)
        return
    if not link.column_url and not _make_column(client, link, rows):
        return
    for row in rows:
        if time.monotonic() >= ends:
            return
        try:
            _send(job, client, link, row)
        except Rejected as problem:
            _reject(row, problem)
        else:
            _set(row, state=PassbackState.SENT, is_submission_told=True, retry_at=None, error="")


def _make_column(client: Client, link: ResourceLink, rows: list[Passback]) -> bool:
    assert link.quiz
    if not link.context.columns_url:
        error = _(
            "The LMS has no gradebook column for this link. Let it take grades there, and open it once."
        )
        _due(link).update(state=PassbackState.REFUSED, error=error)
        return False
    try:
        link.column_url = find_or_make_column(
            client, link, link.title or link.quiz.title, float(rows[0].max_score)
        )
    except Rejected as problem:
        for row in rows:
            _reject(row, problem)
        return False
    link.save(update_fields=["column_url"])
    return True


def _send(job: Job, client: Client, link: ResourceLink, row: Passback, *, may_repeat: bool = True) -> None:
    # Moodle compares whole seconds. The stamp is stored first, since a score can arrive and its answer not.
    now = timezone.now()
    with jobs.step(job, 0, ""):
        _set(row, stamp=max(now, row.stamp + timedelta(seconds=1)) if row.stamp else now)
    try:
        post_score(client, link.column_url, row)
    except Rejected as problem:
        if not (may_repeat and _is_too_early(problem)):
            raise
        _send(job, client, link, row, may_repeat=False)


def _is_too_early(problem: Rejected) -> bool:
    return problem.status == 409 or (problem.status == 400 and "timestamp" in str(problem))


def _reject(row: Passback, problem: Rejected) -> None:
    may_pass = _is_too_early(problem) or problem.status == 401 or problem.status >= 500
    if may_pass and row.tries + 1 < MAX_TRIES:
        _set(row, tries=row.tries + 1, retry_at=_after_pause(row.tries), error=str(problem))
    else:
        _set(row, state=PassbackState.REFUSED, retry_at=None, error=str(problem))


def _wait_out(link: ResourceLink, error: str) -> None:
    platform = link.context.platform
    platform.rests_until = _after_pause(0)
    Platform.objects.filter(pk=platform.pk).update(rests_until=platform.rests_until)
    for tries in set(_due(link).values_list("tries", flat=True)):
        _due(link).filter(tries=tries).update(tries=tries + 1, retry_at=_after_pause(tries), error=error)


def _after_pause(tries: int) -> datetime:
    pause: timedelta = FIRST_PAUSE * 2 ** min(tries, 10)
    return timezone.now() + min(pause, LONGEST_PAUSE)


def _come_back(link: ResourceLink) -> None:
    """Unless a score has changed meanwhile, which has made it due already."""
    waiting = link.passbacks.filter(state=PassbackState.WAITING)
    due_at = timezone.now() if _due(link).exists() else waiting.aggregate(at=Min("retry_at"))["at"]
    ResourceLink.objects.filter(pk=link.pk, due_at=link.due_at).update(due_at=due_at)


def _set(row: Passback, **values: object) -> None:
    vars(row).update(values)
    Passback.objects.filter(pk=row.pk).update(**values)
