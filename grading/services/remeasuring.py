"""Notices that a course's scores have changed, in whatever way, and has its difficulties measured again."""

from datetime import datetime, timedelta
from zlib import crc32

from django.db import connection, transaction
from django.db.models import Count, Max, Min, Sum

from grading.models import Regrade
from grading.report.attempts import scored
from quizzes.models import Job, JobKind
from quizzes.services import jobs

# While a room is handing in, the fit waits for a lull, but not for ever.
LULL, LONGEST_WAIT = timedelta(seconds=20), timedelta(minutes=10)


def queue_measurements(now: datetime) -> None:
    latest = {job.course_id: job for job in Job.objects.filter(kind=JobKind.MEASURE).order_by("pk")}
    regrades = dict(Regrade.objects.values_list("quiz__course").annotate(Max("pk")))
    totals = (Count("pk"), Sum("score"), Sum("waiting"), Min("submitted_at"), Max("submitted_at"))
    for course, count, score, waiting, first, last in scored().values_list("quiz__course").annotate(*totals):
        job = latest.get(course)
        # After a move to another database, the stamps of packed answers match nothing.
        state = crc32(
            f"{count} {score:.4f} {waiting} {last} {regrades.get(course)} {connection.vendor}".encode()
        )
        if job and (job.is_unfinished or job.arguments["state"] == state):
            continue
        if now - last >= LULL or now - (job.created_at if job else first) >= LONGEST_WAIT:
            with transaction.atomic():
                queued = jobs.enqueue(course, JobKind.MEASURE, state=state)
                Job.objects.filter(course=course, kind=JobKind.MEASURE, pk__lt=queued.pk).delete()
