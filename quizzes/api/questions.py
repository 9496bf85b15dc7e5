from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from quizzes.access import INSTRUCTORS, STAFF
from quizzes.answers import read_answer
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import CountSerializer, Shape, all_named, an_id, ids, named, search
from quizzes.api.question_json import BANK_KINDS, BankQuestionSerializer, QuestionSerializer, ValueSerializer
from quizzes.decimal_mark import decimal_mark
from quizzes.kinds import KINDS
from quizzes.kinds.parts import Parts
from quizzes.kinds.values import Json, Mark, Reading
from quizzes.models import Course, Question, Report, Status
from quizzes.models.difficulty import BANDS
from quizzes.models.question import QuestionQuerySet
from quizzes.question_filter import filtered
from quizzes.refusal import Refusal
from quizzes.services import questions as services
from quizzes.services.batches import batches
from quizzes.views.questions import SETTABLE


class CheckSerializer(serializers.Serializer[Any]):
    valid = serializers.BooleanField()
    read_as = serializers.CharField(allow_null=True)
    credit = serializers.FloatField(min_value=0, max_value=1)
    waits = serializers.BooleanField(help_text="In a quiz, a person would have to judge it.")
    feedback = serializers.CharField(allow_blank=True)
    message = serializers.CharField(
        allow_blank=True, help_text="Why the text is unreadable, or can be read two ways."
    )


class InBankSerializer(BankQuestionSerializer):
    topic_id = serializers.IntegerField()
    concept_id = serializers.IntegerField(allow_null=True)
    reserved = serializers.BooleanField(help_text="For exams: practice leaves it out.")
    chance = serializers.FloatField(allow_null=True, help_text="That an average student is right, if known.")


class QuestionFilter(Shape):
    q = search()
    topic = an_id(required=False)
    concept = an_id(required=False)
    quiz = an_id(required=False, help_text="Those that it can draw.")
    kind = serializers.ChoiceField(BANK_KINDS, required=False)
    difficulty = serializers.ChoiceField(list(BANDS), required=False)
    status = serializers.ChoiceField([*map(str, SETTABLE), "reported", "reserved"], required=False)


class ReviewSerializer(Shape):
    status = serializers.ChoiceField(list(map(str, SETTABLE)), required=False)
    reserved = serializers.BooleanField(required=False)


class ReviewOfManySerializer(ReviewSerializer):
    """Takes `questions` or `matching`."""

    questions = ids(required=False)
    matching = QuestionFilter(required=False)

    def validate(self, data: Json) -> Json:
        if ("questions" in data) == ("matching" in data):
            raise serializers.ValidationError(_("Give either `questions` or `matching`."))
        return data


class SwapSerializer(Shape):
    option = an_id(help_text="The 0-based index of a wrong option.")


class ReportSerializer(Shape):
    question = serializers.IntegerField(source="question_id")
    username = serializers.CharField(source="user.username")
    text = serializers.CharField()


def as_json(question: Question) -> Json:
    difficulty = getattr(question, "difficulty", None)
    return {
        "id": question.pk,
        "status": question.status,
        **question.content,
        "topic": question.topic.title,
        "topic_id": question.topic_id,
        "concept_id": question.concept_id,
        "reserved": question.is_reserved,
        "chance": difficulty.chance if difficulty and difficulty.is_known else None,
    }


def as_checked(reading: Reading, mark: Mark) -> Json:
    return {
        "valid": reading.valid,
        "read_as": reading.read_as if reading.valid else None,
        "credit": float(mark.credit),
        "waits": bool(mark.doubts),
        "feedback": mark.feedback,
        "message": reading.message,
    }


def _matching(course: Course, wanted: Json) -> QuestionQuerySet:
    quiz = named(course.quizzes.all(), wanted, "quiz")
    rows = filtered(course.pk, quiz, wanted)
    return rows.filter(concept=wanted["concept"]) if "concept" in wanted else rows


@transaction.atomic
def _review(course_id: int, rows: QuestionQuerySet, asked: Json) -> int:
    count = 0
    # By id, since the first change could take them out of a filter.
    for some in batches(list(rows.values_list("pk", flat=True)), rows=10_000):
        chosen = Question.objects.filter(pk__in=some)
        count += max(
            services.set_status(course_id, chosen, Status(asked["status"])) if "status" in asked else 0,
            services.set_reserved(chosen, asked["reserved"]) if "reserved" in asked else 0,
        )
    return count


class Questions(Endpoint):
    @operation("List a course's questions", STAFF, InBankSerializer(many=True), query=QuestionFilter)
    def get(self, course_id: int) -> Response:
        """Drafts too, and each calculation once, as a sample."""
        rows = _matching(self.course(course_id), self.query).select_related("topic", "difficulty")
        return self.get_paginated_response(
            [as_json(each) for each in self.page(rows.defer("spares", "text"))]
        )

    @operation("Add a question", INSTRUCTORS, InBankSerializer, 201, body=QuestionSerializer)
    def post(self, course_id: int) -> Response:
        question = services.write_question(
            self.course(course_id), KINDS[self.body["kind"]].from_json(self.body)
        )
        return Response(as_json(question), status=201)


class ReviewOfMany(Endpoint):
    @operation(
        "Approve, retire or reserve many questions", INSTRUCTORS, CountSerializer, body=ReviewOfManySerializer
    )
    def post(self, course_id: int) -> Json:
        rows = _matching(self.course(course_id), self.body.get("matching", {}))
        if "questions" in self.body:
            rows = rows.filter(pk__in=all_named(rows.only("pk"), self.body["questions"], "questions"))
        return {"count": _review(course_id, rows, self.body)}


class OneQuestion(Endpoint):
    @operation("Read a question", STAFF, InBankSerializer)
    def get(self, question_id: int) -> Response:
        """Also one that has been withdrawn, since an attempt may have shown it."""
        return Response(as_json(self.find(Question.objects.all(), question_id)))

    @operation("Edit a question", INSTRUCTORS, InBankSerializer, body=QuestionSerializer)
    def put(self, question_id: int) -> Response:
        """The edit is a new question, with a new `id`. To change a key for past attempts, regrade."""
        old = self.find(Question.objects.visible(), question_id)
        if old.calculation or self.body["kind"] != old.kind:
            raise Refusal(_("An edit keeps the kind, and a calculation has no text to edit. Add a question."))
        content = KINDS[old.kind].from_json({"topic": old.topic.title, **self.body})
        return Response(as_json(services.write_question(self.member.course, content, old)))

    @operation("Approve, retire or reserve a question", INSTRUCTORS, InBankSerializer, body=ReviewSerializer)
    def patch(self, question_id: int) -> Response:
        course_id = self.find(Question.objects.visible(), question_id).course_id
        _review(course_id, rows := Question.objects.filter(pk=question_id), self.body)
        return Response(as_json(rows.get()))


class Swap(Endpoint):
    @operation("Swap a wrong option for another", INSTRUCTORS, InBankSerializer, body=SwapSerializer)
    def post(self, question_id: int) -> Response:
        """The result has a new `id`."""
        question = self.find(Question.objects.visible(), question_id)
        return Response(as_json(services.swap_option(question, self.body["option"])))


class Regenerate(Endpoint):
    @operation("Generate a question again", INSTRUCTORS)
    def post(self, question_id: int) -> None:
        """It is withdrawn, and a job writes another from its concept."""
        services.regenerate_question(self.find(Question.objects.visible(), question_id))


class Check(Endpoint):
    @operation("Try an answer", STAFF, CheckSerializer, body=ValueSerializer)
    def post(self, question_id: int) -> Response:
        content = self.find(Question.objects.visible(), question_id).load()
        if isinstance(content, Parts):
            raise Refusal(_("This problem has several parts. Try it on the course's Calculations page."))
        reading = read_answer(content.shown(), self.body["value"], decimal_mark(self.request))
        return Response(as_checked(reading, content.mark(reading)))


class Reports(Endpoint):
    @operation("List students' reports on questions", STAFF, ReportSerializer(many=True))
    def get(self, course_id: int) -> Any:
        return Report.objects.in_bank(self.course(course_id).pk).select_related("user")


class ReportsOfOne(Endpoint):
    @operation("Dismiss the reports on a question", INSTRUCTORS)
    def delete(self, question_id: int) -> None:
        services.dismiss_reports(self.find(Question.objects.visible(), question_id))
