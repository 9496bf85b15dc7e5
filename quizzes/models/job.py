from django.db import models
from django.db.models import Q
from django.utils import timezone

from quizzes.models.course import Course


class JobKind(models.TextChoices):
    PREVIEW_NOTE = "preview_note"
    IMPORT_NOTE = "import_note"
    IMPORT_BANK = "import_bank"
    COPY_COURSE = "copy_course"
    COPY_FOR_LMS = "copy_for_lms"
    DISCARD_COPY = "discard_copy"
    PASS_BACK = "pass_back"
    FETCH_ROSTER = "fetch_roster"
    ADD_TOPIC = "add_topic"
    GENERATE = "generate"
    PRINT = "print"
    MEASURE = "measure"
    SEND_INVITATIONS = "send_invitations"
    FILL_POOLS = "fill_pools"


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


HEAVY_KINDS = [
    JobKind.PREVIEW_NOTE,
    JobKind.IMPORT_NOTE,
    JobKind.IMPORT_BANK,
    JobKind.COPY_COURSE,
    JobKind.COPY_FOR_LMS,
    JobKind.ADD_TOPIC,
    JobKind.GENERATE,
    JobKind.PRINT,
    JobKind.MEASURE,
]
UNFINISHED = [JobState.WAITING, JobState.RUNNING]


class JobQuerySet(models.QuerySet["Job"]):
    def due(self) -> "JobQuerySet":
        return self.filter(
            Q(state=JobState.WAITING) | Q(state=JobState.RUNNING, lease_ends_at__lt=timezone.now())
        )

    def unfinished(self) -> "JobQuerySet":
        return self.filter(state__in=UNFINISHED)


class Job(models.Model):
    """One piece of background work. This row is the truth; the broker only wakes a worker."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=20, choices=JobKind)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=JobState, default=JobState.WAITING, db_index=True)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    stage = models.CharField(max_length=100, blank=True)
    error = models.TextField(blank=True)
    report = models.TextField(blank=True, help_text="What it had to do without.")
    # Each claim raises this, which shuts out a worker that comes back after losing its lease.
    claims = models.PositiveIntegerField(default=0)
    crashes = models.PositiveIntegerField(default=0)
    lease_ends_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [
            # Each needs the concepts that the one before it stored.
            models.UniqueConstraint(
                fields=["course"],
                condition=Q(state=JobState.RUNNING, kind__in=HEAVY_KINDS),
                name="one_heavy_job_at_a_time_in_a_course",
            )
        ]

    @property
    def is_heavy(self) -> bool:
        return self.kind in HEAVY_KINDS

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED


class WorkerBeat(models.Model):
    """One row: when a worker last did its chores."""

    at = models.DateTimeField()
