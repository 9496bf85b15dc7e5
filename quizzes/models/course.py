import secrets
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Value
from django.db.models.functions import Coalesce, NullIf
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

# Begins the made-up user name of a rostered student who has no account yet.
STAND_IN_PREFIX = "roster-"
# `Membership.name`, in a query.
MEMBERS_NAME = Coalesce(NullIf("listed_name", Value("")), NullIf("user__name", Value("")), "user__username")


def new_join_code() -> str:
    return secrets.token_hex(10)


class Course(models.Model):
    title = models.CharField(_("course title"), max_length=200)
    join_code = models.CharField(max_length=40, unique=True, default=new_join_code)
    joins_by_link = models.BooleanField(default=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    is_starter = models.BooleanField(default=False)
    # It then holds this person's own notes, for their practice. It has no members, not even them.
    private_to = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # Rises when a concept changes, so that a running job can tell that its copy is out of date.
    concepts_revision = models.PositiveIntegerField(default=0)
    # Rises as a roster is stored, so that of two uploads at once only one goes on.
    roster_revision = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("practice" if self.is_private else "course", args=[self.pk])

    @property
    def is_private(self) -> bool:
        return self.private_to_id is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def days_later(self, moment: datetime, days: int) -> datetime:
        """At the same time of day, also when the clocks change in between."""
        return (moment.astimezone(self.zone) + timedelta(days=days)).astimezone(UTC) if days else moment


class Group(models.Model):
    """Students who share their dates, such as a lab section."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="groups")
    title = models.CharField(max_length=100)

    class Meta:
        ordering = ["title"]
        constraints = [
            models.UniqueConstraint(fields=["course", "title"], name="each_group_once_in_a_course")
        ]


class Role(models.TextChoices):
    INSTRUCTOR = "instructor", _("Instructor")
    ASSISTANT = "assistant", _("Assistant")
    STUDENT = "student", _("Student")


class Enrolled(models.Manager["Membership"]):
    def get_queryset(self) -> models.QuerySet["Membership"]:
        return super().get_queryset().filter(dropped_at=None)


class Membership(models.Model):
    """A dropped student keeps theirs, with all that hangs on it.

    `objects`, `course.memberships` and `user.memberships` leave the dropped out. A join (`memberships__user`)
    does not: filter on `course__in=course_ids(user)` instead.
    """

    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="members")
    student_number = models.CharField(_("student number"), max_length=64, blank=True)
    # As the roster has them. The account's own name and address are its user's to change.
    listed_name = models.CharField(_("name"), max_length=150, blank=True)
    listed_email = models.EmailField(_("e-mail address"), blank=True)
    invited_at = models.DateTimeField(null=True, help_text="When an invitation was last mailed.")
    dropped_at = models.DateTimeField(null=True)
    # Who they are in the course's LMS, which then decides their role and whether they are enrolled.
    lms_subject = models.CharField(max_length=255, blank=True)
    launched_at = models.DateTimeField(null=True)
    is_dropped_by_lms = models.BooleanField(
        default=False, help_text="The LMS cannot undo an instructor's drop."
    )

    objects = Enrolled()
    with_dropped = models.Manager["Membership"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "course"], name="one_role_in_a_course"),
            models.UniqueConstraint(
                fields=["course", "student_number"],
                condition=~models.Q(student_number=""),
                name="one_student_to_a_number",
            ),
            models.UniqueConstraint(
                fields=["course", "lms_subject"],
                condition=~models.Q(lms_subject=""),
                name="one_member_to_a_subject",
            ),
        ]

    @property
    def name(self) -> str:
        return self.listed_name or str(self.user)

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT
