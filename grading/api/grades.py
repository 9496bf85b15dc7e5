"""One student's grades, results by topic, and who is behind."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from grading.gradebook.behind import PASS_MARK, falling_behind
from grading.gradebook.book import Cell, Gradebook
from grading.gradebook.topics import topic_results
from quizzes.access import ANYONE, STAFF, membership
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, an_id, texts
from quizzes.kinds.values import Json
from quizzes.models import Membership, Role
from quizzes.refusal import Refusal


class QuizGradeSerializer(Shape):
    quiz = serializers.IntegerField()
    title = serializers.CharField()
    state = serializers.ChoiceField(["scored", "hidden", "open", "excused", "missing", "overdue", "to_come"])
    score = serializers.FloatField(allow_null=True)
    max_score = serializers.FloatField()
    attempt = serializers.UUIDField(allow_null=True, help_text="The one that counts, or is under way.")
    counted = serializers.BooleanField(help_text="Whether such a quiz is part of the total.")
    dropped = serializers.BooleanField(help_text="As the lowest of its category.")


class GradesSerializer(Shape):
    quizzes = QuizGradeSerializer(many=True)
    categories = serializers.DictField(
        child=serializers.FloatField(allow_null=True), help_text="Percent, by the category's title."
    )
    total = serializers.FloatField(allow_null=True, help_text="Percent. Null if the course hides totals.")
    letter = serializers.CharField(allow_null=True)


class TopicResultSerializer(Shape):
    topic = serializers.IntegerField()
    share = serializers.FloatField(help_text="The mean credit.")
    answers = serializers.IntegerField()


class TopicResultsSerializer(Shape):
    person = serializers.IntegerField()
    name = serializers.CharField()
    topics = TopicResultSerializer(many=True)


class ClassFilter(Shape):
    group = an_id(required=False)


class BehindFilter(ClassFilter):
    below = serializers.IntegerField(
        default=PASS_MARK, min_value=0, max_value=100, help_text="The pass mark."
    )


class ConcernSerializer(Shape):
    person = serializers.IntegerField(source="row.student.member_id")
    name = serializers.CharField(source="row.student")
    total = serializers.FloatField(source="row.grade.total", allow_null=True)
    reasons = texts()


def _grades(book: Gradebook, user_id: int, *, with_totals: bool) -> Json:
    if not (rows := book.rows([user_id])):
        raise Refusal(_("Only the course's students have grades."))
    grades = {"quizzes": [_quiz_grade(cell) for cell in book.cells(rows)[0]], "categories": {}}
    if not with_totals:
        return grades
    grade, titles = rows[0].grade, [category.title for category in book.scheme.categories]
    categories = dict(zip(titles, grade.parts, strict=False))
    return {**grades, "categories": categories, "total": grade.total, "letter": rows[0].letter or None}


def _quiz_grade(cell: Cell) -> Json:
    return {
        "quiz": cell.column.quiz.pk,
        "title": cell.column.quiz.title,
        "state": cell.state or "to_come",
        "score": cell.score if cell.result else None,
        "max_score": cell.column.points,
        "attempt": cell.attempt_id,
        "counted": cell.column.is_counted,
        "dropped": cell.is_dropped,
    }


class OwnGrades(Endpoint):
    @operation("Read your own grades", [Role.STUDENT], GradesSerializer)
    def get(self, course_id: int) -> Json:
        """A hidden score is in no total."""
        book = Gradebook.seen_by(membership(self.request.user, course_id, ANYONE), now=timezone.now())
        return _grades(book, self.request.user.pk, with_totals=book.scheme.scale.shows_totals)


class GradesOfOne(Endpoint):
    @operation("Read a student's grades", STAFF, GradesSerializer)
    def get(self, membership_id: int) -> Json:
        student = self.find(Membership.with_dropped.all(), membership_id)
        return _grades(Gradebook(self.member.course, now=timezone.now()), student.user_id, with_totals=True)


class TopicMap(Endpoint):
    @operation(
        "List each student's results by topic", STAFF, TopicResultsSerializer(many=True), query=ClassFilter
    )
    def get(self, course_id: int) -> Response:
        students = self.course(course_id).memberships.filter(role=Role.STUDENT, **self.query)
        page = self.page(students.select_related("user"))
        results = topic_results(course_id, [each.user_id for each in page])
        rows = [
            {
                "person": each.pk,
                "name": each.name,
                "topics": [{"topic": pk, **result._asdict()} for pk, result in results[each.user_id].items()],
            }
            for each in page
        ]
        return self.get_paginated_response(rows)


class Behind(Endpoint):
    @operation(
        "List students who are falling behind", STAFF, ConcernSerializer(many=True), query=BehindFilter
    )
    def get(self, course_id: int) -> Any:
        book = Gradebook(self.course(course_id), now=timezone.now())
        concerns = falling_behind(book, book.rows(), self.query["below"])
        return [each for each in concerns if self.query.get("group") in (None, each.row.student.group_id)]
