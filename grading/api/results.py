"""Attempts without their questions: for syncing scores, and for a student's own standing."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers
from rest_framework.response import Response

from grading.models import Attempt, Mode, RemovedAttempt
from grading.services.submitting import submit_overdue
from grading.standing import standings
from grading.syncing import Place, changed_since
from quizzes.access import ANYONE, STAFF, quizzes_seen_by
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Moment, Shape, an_id, named
from quizzes.kinds.values import Json
from quizzes.models import Membership

_FIELDS = (
    "id", "quiz_id", "user_id", "mode", "number", "started_at", "deadline", "submitted_at", "changed_at",
    "score", "max_score", "penalty", "waiting",
)  # fmt: skip


class OwnResultSerializer(Shape):
    id = serializers.UUIDField()
    number = serializers.IntegerField()
    mode = serializers.ChoiceField(Mode.values)
    state = serializers.ChoiceField(["open", "submitted"])
    started_at = serializers.DateTimeField()
    deadline = serializers.DateTimeField(allow_null=True)
    submitted_at = serializers.DateTimeField(allow_null=True)
    score = serializers.FloatField(allow_null=True, help_text="Null while it is open, or hidden from you.")
    max_score = serializers.FloatField()


class ResultSerializer(OwnResultSerializer):
    quiz = serializers.IntegerField()
    person = serializers.IntegerField(allow_null=True)
    username = serializers.CharField()
    student_number = serializers.CharField(allow_blank=True)
    penalty = serializers.IntegerField(help_text="The percentage taken off for lateness.")
    waiting = serializers.IntegerField(help_text="Answers that a person has yet to mark.")
    changed_at = serializers.DateTimeField()


class ResultsSerializer(Shape):
    next = serializers.URLField(allow_null=True)
    results = ResultSerializer(many=True)
    removed = serializers.ListField(
        child=serializers.UUIDField(), help_text="Attempts taken back or erased. On the first page."
    )
    next_updated_since = serializers.DateTimeField(help_text="Send it in the next sync, to miss no change.")


class ResultFilter(Shape):
    quiz = an_id(required=False)
    person = an_id(required=False)
    state = serializers.ChoiceField(["open", "submitted"], required=False)
    updated_since = Moment(required=False)


class TermsSerializer(Shape):
    """With the student's accommodations."""

    opens_at = serializers.DateTimeField(allow_null=True)
    closes_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True, help_text="Late work is taken until then.")
    minutes = serializers.IntegerField(allow_null=True)
    attempts_allowed = serializers.IntegerField(allow_null=True)


class StandingSerializer(Shape):
    quiz = serializers.IntegerField()
    title = serializers.CharField()
    terms = TermsSerializer()
    why_not_start = serializers.CharField(allow_blank=True, help_text="Empty if a new attempt is allowed.")
    attempts = OwnResultSerializer(many=True)


def _as_json(rows: list[Json], course_id: int) -> list[Json]:
    members = Membership.with_dropped.filter(course=course_id, user__in={row["user_id"] for row in rows})
    people = {user: rest for user, *rest in members.values_list("user", "pk", "student_number")}
    for row in rows:
        row["person"], row["student_number"] = people.get(row.pop("user_id"), (None, ""))
        row["quiz"], row["username"] = row.pop("quiz_id"), row.pop("user__username")
        row["state"] = "submitted" if row["submitted_at"] else "open"
    return rows


def result_of(attempt: Attempt) -> Json:
    """As it now stands. For staff."""
    rows = Attempt.objects.filter(pk=attempt.pk).values(*_FIELDS, "user__username")
    return _as_json([dict(rows.get())], attempt.quiz.course_id)[0]


def _own(attempt: Attempt, shows_score: bool) -> Json:
    state = "open" if attempt.is_open else "submitted"
    return vars(attempt) | {"state": state, "score": attempt.score if shows_score else None}


class Attempts(Endpoint):
    @operation("List a course's attempts", STAFF, ResultsSerializer, query=ResultFilter, paged=True)
    def get(self, course_id: int) -> Response:
        """By quiz, and then as they changed. Previews are left out. A sync can repeat an attempt."""
        course, asked, now = self.course(course_id), self.query, timezone.now()
        quiz_ids = list(course.quizzes.order_by("pk").values_list("pk", flat=True))
        if quiz := named(course.quizzes.all(), asked, "quiz"):
            quiz_ids = [quiz.pk]
        attempts = Attempt.objects.graded()
        cursor, removed = self.request.query_params.get("cursor"), []
        if not cursor:
            submit_overdue(attempts.filter(quiz__in=quiz_ids), now=now)
            gone = RemovedAttempt.objects.filter(quiz__in=quiz_ids)
            removed = list(changed_since(gone, asked.get("updated_since")).values_list("pk", flat=True))
        if person := named(Membership.with_dropped.filter(course=course), asked, "person"):
            attempts = attempts.filter(user=person.user_id)
        if "state" in asked:
            attempts = attempts.open() if asked["state"] == "open" else attempts.submitted()

        place, paging = Place.read(cursor) if cursor else Place.first(now), self.paging
        size = paging.size_of(self.request)
        onward = place.onward(changed_since(attempts, asked.get("updated_since")), quiz_ids)
        rows: list[Any] = list(onward.values(*_FIELDS, "user__username")[: size + 1])
        paging.go_on_at(self.request, place.after(rows[size - 1]) if len(rows) > size else "")
        response = self.get_paginated_response(_as_json(rows[:size], course_id))
        response.data |= {"removed": removed, "next_updated_since": place.complete_until}
        return response


class Standings(Endpoint):
    @operation("List your dates and attempts for each quiz", ANYONE, StandingSerializer(many=True))
    def get(self, course_id: int) -> Response:
        self.course(course_id)
        page = [
            {
                **vars(each),
                "quiz": each.quiz.pk,
                "title": each.quiz.title,
                "attempts": [_own(attempt, each.shows_score) for attempt in each.attempts],
            }
            for each in standings(self.member, self.page(quizzes_seen_by(self.member)))
        ]
        return self.paged(page, StandingSerializer)
