"""How scores become grades, and who need not take a quiz."""

from decimal import Decimal
from typing import Any

from django.db.models import OuterRef, Subquery
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers

from grading.gradebook.scheme import Scheme
from grading.gradebook.scheme_rules import MAX_ROWS, fault_in_categories, fault_in_letters
from grading.models import Category, Excusal, Placement
from grading.services import grading_scheme
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, all_named, an_id, named, optional_text
from quizzes.kinds.values import Json
from quizzes.models import Course, Membership, Purpose, Quiz
from quizzes.refusal import Refusal


def _percent(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(5, 2, min_value=Decimal(0), max_value=Decimal(100), **options)


class CategorySerializer(Shape):
    id = an_id(required=False, help_text="Of the one to change. Without it, the category is new.")
    title = serializers.CharField(max_length=100)
    weight = _percent()
    drop_lowest = serializers.IntegerField(default=0, min_value=0, max_value=100)
    takes = serializers.ChoiceField(["", *Purpose.values], default="", help_text="Quizzes of this purpose.")


class CategoriesSerializer(Shape):
    categories = serializers.ListField(child=CategorySerializer(), max_length=MAX_ROWS)


class LetterSerializer(Shape):
    letter = serializers.CharField(max_length=20)
    least = _percent(help_text="The lowest total that earns it.")


class LettersSerializer(Shape):
    letters = serializers.ListField(child=LetterSerializer(), max_length=MAX_ROWS)


class TotalsSerializer(Shape):
    shows_totals = serializers.BooleanField(help_text="Whether students see their own.")


class PlacementSerializer(Shape):
    counted = serializers.BooleanField()
    category = an_id(default=None, allow_null=True)


class PlacedQuizSerializer(Shape):
    quiz = serializers.IntegerField(source="quiz.pk")
    counted = serializers.BooleanField(source="is_counted")
    category = serializers.IntegerField(source="category.pk", allow_null=True)


class SchemeSerializer(CategoriesSerializer, LettersSerializer, TotalsSerializer):
    quizzes = PlacedQuizSerializer(many=True, help_text="Those that are published.")


class ReasonSerializer(Shape):
    reason = optional_text(200, help_text="Only staff see it.")


class ExcusalSerializer(ReasonSerializer):
    quiz = serializers.IntegerField(source="quiz_id")
    person = serializers.IntegerField(allow_null=True)
    by = serializers.CharField()
    made_at = serializers.DateTimeField()


def _scheme(course: Course) -> Json:
    scheme = Scheme(course)
    return {
        "categories": scheme.categories,
        "letters": [{"letter": letter, "least": least} for letter, least in scheme.letters],
        "shows_totals": scheme.scale.shows_totals,
        "quizzes": scheme.columns,
    }


class WholeScheme(Endpoint):
    @operation("Read the grading scheme", INSTRUCTORS, SchemeSerializer)
    def get(self, course_id: int) -> Json:
        return _scheme(self.course(course_id))

    @operation("Show or hide students' totals", INSTRUCTORS, SchemeSerializer, body=TotalsSerializer)
    def patch(self, course_id: int) -> Json:
        course = self.course(course_id)
        if self.body:
            grading_scheme.show_totals(course, self.body["shows_totals"])
        return _scheme(course)


class Categories(Endpoint):
    @operation("Set the categories", INSTRUCTORS, SchemeSerializer, body=CategoriesSerializer)
    def put(self, course_id: int) -> Json:
        """Those that are left out are deleted."""
        course, rows = self.course(course_id), self.body["categories"]
        kept = [row["id"] for row in rows if "id" in row]
        if len(all_named(course.categories.all(), kept, "categories.id")) < len(kept):
            raise Refusal(_("Two categories have the same id."), status=400)
        if fault := fault_in_categories(rows):
            raise Refusal(fault, status=400)
        grading_scheme.set_categories(course, [Category(**row) for row in rows])
        return _scheme(course)


class Letters(Endpoint):
    @operation("Set the letters", INSTRUCTORS, SchemeSerializer, body=LettersSerializer)
    def put(self, course_id: int) -> Json:
        course, rows = self.course(course_id), self.body["letters"]
        if fault := fault_in_letters(rows):
            raise Refusal(fault, status=400)
        grading_scheme.set_letters(course, [(row["letter"], float(row["least"])) for row in rows])
        return _scheme(course)


class Place(Endpoint):
    @operation("Say where a quiz counts", INSTRUCTORS, SchemeSerializer, body=PlacementSerializer)
    def put(self, quiz_id: int) -> Json:
        quiz = self.quiz(quiz_id)
        category = named(quiz.course.categories.all(), self.body, "category")
        placement = Placement(quiz=quiz, is_counted=self.body["counted"], category=category)
        grading_scheme.place_quizzes(quiz.course, [quiz_id], [placement])
        return _scheme(quiz.course)

    @operation("Let a quiz count by its purpose", INSTRUCTORS)
    def delete(self, quiz_id: int) -> None:
        grading_scheme.place_quizzes(self.quiz(quiz_id).course, [quiz_id], [])


class Excusals(Endpoint):
    @operation("List excusals", STAFF, ExcusalSerializer(many=True))
    def get(self, course_id: int) -> Any:
        person = Membership.with_dropped.filter(course=course_id, user=OuterRef("user")).values("pk")
        excusals = Excusal.objects.filter(quiz__course=self.course(course_id))
        return excusals.annotate(person=Subquery(person)).select_related("by")


class Excuse(Endpoint):
    @operation("Excuse a student from a quiz", INSTRUCTORS, body=ReasonSerializer)
    def put(self, quiz_id: int, membership_id: int) -> None:
        quiz = self.quiz(quiz_id)
        grading_scheme.excuse(quiz, _user_id(quiz, membership_id), **self.body, by=self.request.user)

    @operation("Withdraw an excusal", INSTRUCTORS)
    def delete(self, quiz_id: int, membership_id: int) -> None:
        quiz = self.quiz(quiz_id)
        grading_scheme.withdraw_excusal(quiz, _user_id(quiz, membership_id))


def _user_id(quiz: Quiz, membership_id: int) -> int:
    return get_object_or_404(Membership.with_dropped, course=quiz.course_id, pk=membership_id).user_id
