"""When scores go to an LMS, and when its roster is fetched."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from grading.disclosure import shown_of_each
from grading.models import Attempt
from grading.services.submitting import submit_overdue
from quizsite.lms.models import Context, Passback, PassbackState, ResourceLink
from quizzes.models import Event, Job, JobKind, JobState, Quiz
from quizzes.services import jobs

# Or a job that crashes its worker would be back in half a minute, and take others down with it.
REST_AFTER_CRASHES = timedelta(minutes=10)


def notice_scores(events: Sequence[Event]) -> None:
    changed = {event.data["quiz"] for event in events if "score" in event.data}
    placed = ResourceLink.objects.filter(quiz__in=changed).values_list("context__course", "quiz")
    for course_id, quiz_id in sorted(set(placed)):
        compare_scores(course_id, quiz_id)


@transaction.atomic
def compare_scores(course_id: int, quiz_id: int | None = None) -> None:
    """Has a worker send whichever scores the LMS lacks."""
    if context := _locked(course_id):
        links = context.links.filter(sends_scores=True).exclude(quiz=None)
        if (links.filter(quiz=quiz_id) if quiz_id else links).update(due_at=timezone.now()):
            _queue_passback(context)


def queue_due_passbacks(now: datetime) -> None:
    """For what no event tells: time that runs out, scores that are shown, and another try."""
    links = ResourceLink.objects.filter(sends_scores=True, context__platform__is_active=True).exclude(
        quiz=None
    )
    submit_overdue(Attempt.objects.graded().filter(quiz__in=links.values("quiz")), now=now)
    holding = links.filter(pk__in=Passback.objects.filter(state=PassbackState.HIDDEN).values("link"))
    shown = shown_of_each(Quiz.objects.filter(pk__in=holding.values("quiz")), now)
    released = holding.filter(quiz__in=[pk for pk, shows in shown.items() if shows.score])
    recounted = links.exclude(counts=F("quiz__counts"))
    for course_id, quiz_id in set((released | recounted).values_list("context__course", "quiz")):
        compare_scores(course_id, quiz_id)
    for course_id in set(links.filter(due_at__lte=now).values_list("context__course", flat=True)):
        with transaction.atomic():
            if context := _locked(course_id):
                _queue_passback(context)


@transaction.atomic
def queue_roster(context: Context) -> None:
    if context.roster_url and not (context.roster_job and context.roster_job.is_unfinished):
        context.roster_job = jobs.enqueue(context.course_id, JobKind.FETCH_ROSTER)
        context.save(update_fields=["roster_job"])
        _forget_earlier(context.roster_job)


def crashed_passback(course_id: int) -> QuerySet[Job]:
    """The course's last job of sending scores, if it was stopped."""
    return Job.objects.filter(course=course_id, kind=JobKind.PASS_BACK, state=JobState.FAILED)


def _locked(course_id: int) -> Context | None:
    return Context.objects.select_for_update(no_key=True).filter(course=course_id).first()


def _queue_passback(context: Context) -> None:
    """One at a time in a course, so that an older score never overtakes a newer one."""
    under_way = Job.objects.unfinished().filter(course=context.course_id, kind=JobKind.PASS_BACK)
    resting = crashed_passback(context.course_id).filter(
        lease_ends_at__gt=timezone.now() - REST_AFTER_CRASHES
    )
    if not (under_way | resting).exists():
        _forget_earlier(jobs.enqueue(context.course_id, JobKind.PASS_BACK))


def _forget_earlier(job: Job) -> None:
    Job.objects.filter(course=job.course_id, kind=job.kind, pk__lt=job.pk).delete()
