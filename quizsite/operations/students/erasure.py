"""The one thing on the site that deletes answers and scores."""

import json
from secrets import token_hex

from django.db import connection, transaction
from django.db.models import ProtectedError

from grading.models import AnswerSheet, PackedAnswers, RemovedAttempt
from quizsite.accounts.models import User
from quizsite.lms.lti.services.people import forget_in_lms
from quizsite.operations.students.records import records_of
from quizzes.models import Event, Job, JobKind, Membership, Replay, Role
from quizzes.refusal import Refusal


def require_erasable(user: User) -> None:
    if user.is_owner:
        raise Refusal(f"{user.username} is the site's owner, and cannot be erased.")
    if taught := [each.course.title for each in user.memberships.filter(role=Role.INSTRUCTOR)]:
        raise Refusal(f"{user.username} is an instructor of {', '.join(taught)}. Remove them there first.")


def erase(user: User) -> None:
    require_erasable(user)
    _on_sqlite("PRAGMA secure_delete=ON")
    with transaction.atomic():
        _erase_mentions(user)
        RemovedAttempt.objects.bulk_create(
            RemovedAttempt(id=pk, quiz_id=quiz)
            for pk, quiz in user.attempts.graded().values_list("pk", "quiz")
        )
        for model, rows in reversed(records_of(user).items()):
            if model is not User:
                rows.delete()
        try:
            User.objects.filter(pk=user.pk).delete()
        except ProtectedError:
            _leave_blank(user)
    # The log of recent writes has copies of the rows.
    _on_sqlite("PRAGMA wal_checkpoint(TRUNCATE)")


def _erase_mentions(user: User) -> None:
    """Where no foreign key leads."""
    places = list(Membership.with_dropped.filter(user=user))
    Event.objects.filter(data__user=user.pk).delete()
    courses = {each.course_id for each in places} | set(user.attempts.values_list("quiz__course", flat=True))
    # First, so that a job which has read their answers cannot store them. The sweep queues another.
    Job.objects.filter(kind=JobKind.MEASURE, course__in=courses).delete()
    # Of every quiz, since one may still hold a sheet that was taken back.
    PackedAnswers.objects.filter(quiz__course__in=courses).delete()
    forget_in_lms(places)
    for name in {str(user), *(each.name for each in places)}:
        AnswerSheet.objects.filter(
            version__quiz__course__in=courses,
            taken_back_from__startswith=f"{name}: ",
        ).update(taken_back_from="(erased)")
    attempts = map(str, user.attempts.values_list("pk", flat=True))
    listed = (text for each in places for text in (each.listed_name, each.listed_email) if text)
    marks = [json.dumps(each, ensure_ascii=False).encode() for each in {user.username, *attempts, *listed}]
    kept = Replay.objects.values_list("pk", "content").iterator(chunk_size=20)
    for key in [key for key, content in kept if any(mark in content for mark in marks)]:
        Replay.objects.filter(pk=key).delete()


def _leave_blank(user: User) -> None:
    """Other students' marks name this account as their marker."""
    blank = User(pk=user.pk, username=f"erased-{token_hex(8)}", is_active=False, joined_at=user.joined_at)
    blank.set_unusable_password()
    blank.save()


def _on_sqlite(statement: str) -> None:
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute(statement)
