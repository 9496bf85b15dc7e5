"""Calculations: the built-in ones, an instructor's own, and how numbers are marked."""

from random import Random
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from quizzes.access import INSTRUCTORS, STAFF
from quizzes.answers import MAX_ANSWER_LENGTH
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, an_id, optional_text, texts
from quizzes.api.question_json import BankQuestionSerializer, WithinSerializer
from quizzes.api.questions import CheckSerializer, InBankSerializer, as_checked, as_json
from quizzes.calculations.built_in import BUILT_IN
from quizzes.calculations.problem import PARTS
from quizzes.calculations.problems import PROBLEMS
from quizzes.decimal_mark import decimal_mark
from quizzes.kinds import Content
from quizzes.kinds.tolerance import Tolerance
from quizzes.kinds.values import Json
from quizzes.models import Level, Question, Topic
from quizzes.models.question import Form
from quizzes.refusal import Refusal
from quizzes.services.calculations import (
    choose_calculations,
    save_own_calculation,
    set_marking,
    try_definition,
)
from quizzes.views.gallery import tries_of


class CalculationSerializer(Shape):
    id = serializers.CharField()
    title = serializers.CharField()
    topic = serializers.CharField()
    has_parts = serializers.BooleanField()
    question = serializers.IntegerField(allow_null=True, help_text="Its entry in the course's bank.")


class CalculationChoiceSerializer(Shape):
    calculations = texts(max_length=1000, help_text="Their ids.")


class DrawSerializer(Shape):
    seed = an_id(default=1, help_text="The same seed gives the same numbers.")
    level = serializers.ChoiceField(Level.values, default=Level.MEDIUM.value)


class ExampleFilter(DrawSerializer):
    kind = serializers.ChoiceField(["numeric", "choice"], default="numeric")


class TriesSerializer(DrawSerializer):
    values = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=MAX_ANSWER_LENGTH),
        max_length=PARTS,
        help_text="One text for each part.",
    )


class CheckedPartsSerializer(Shape):
    parts = CheckSerializer(many=True)


class SampleSerializer(BankQuestionSerializer):
    id = status = None  # type: ignore[assignment]


class WithToleranceSerializer(Shape):
    def validate_within(self, within: Json | None) -> Json | None:
        return within and Tolerance.from_json(within).to_json()


class FormulasSerializer(WithToleranceSerializer):
    title = serializers.CharField(max_length=200)
    topic = serializers.CharField(max_length=Topic.TITLE_LENGTH)
    variables = serializers.CharField(max_length=5000, help_text="One a line: `m = 1 to 20 step 0.5`.")
    conditions = optional_text(5000, help_text="One a line: `m * v < 300`.")
    stem = serializers.CharField(max_length=5000, help_text="With each number in double braces.")
    formula = serializers.CharField(max_length=5000)
    within = WithinSerializer()
    proportion = serializers.BooleanField(default=False)
    mistakes = optional_text(5000, help_text="One a line: a wrong formula, a colon, and the feedback.")
    solution = optional_text(5000)


class TrialSerializer(Shape):
    sample = SampleSerializer()
    draws = serializers.IntegerField()
    distinct = serializers.IntegerField()
    indistinct = serializers.IntegerField(help_text="Left out, as a mistake would have been marked right.")


class MarkingSerializer(WithToleranceSerializer):
    within = WithinSerializer(default=None, allow_null=True, help_text="Also accepts answers this near.")
    expressions = serializers.BooleanField(default=True, help_text="Whether working may be typed.")


def _example(name: str, seed: int, level: str, kind: str = "numeric") -> Content:
    if name not in BUILT_IN:
        raise Http404
    return next(BUILT_IN[name].variants(Random(seed), kind, level))


class Calculations(Endpoint):
    @operation("List the built-in calculations", STAFF, CalculationSerializer(many=True))
    def get(self, course_id: int) -> Any:
        in_bank = Question.objects.in_use().filter(course=self.course(course_id)).exclude(calculation="")
        entries = dict(in_bank.values_list("calculation", "pk"))
        return [
            {"id": name, "title": each.title, "topic": each.topic}
            | {"has_parts": name in PROBLEMS, "question": entries.get(name)}
            for name, each in BUILT_IN.items()
        ]

    @operation("Add built-in calculations to the bank", INSTRUCTORS, body=CalculationChoiceSerializer)
    def post(self, course_id: int) -> None:
        course, names = self.course(course_id), dict.fromkeys(self.body["calculations"])
        if unknown := [name for name in names if name not in BUILT_IN]:
            raise serializers.ValidationError(
                {"calculations": _("There is none called “%s”.") % unknown[0][:100]}
            )
        choose_calculations(course, [BUILT_IN[name] for name in names])


class Example(Endpoint):
    @operation("Draw an example of a calculation", STAFF, SampleSerializer, query=ExampleFilter)
    def get(self, course_id: int, name: str) -> Response:
        self.course(course_id)
        return Response(_example(name, **self.query).to_json())


class TryExample(Endpoint):
    @operation("Try answers to an example", STAFF, CheckedPartsSerializer, body=TriesSerializer)
    def post(self, course_id: int, name: str) -> Json:
        self.course(course_id)
        example = _example(name, self.body["seed"], self.body["level"])
        tries = tries_of(example, self.body["values"], decimal_mark(self.request))
        return {"parts": [as_checked(each["reading"], each["mark"]) for each in tries]}


class OwnCalculations(Endpoint):
    @operation("Add a calculation of your own", INSTRUCTORS, InBankSerializer, 201, body=FormulasSerializer)
    def post(self, course_id: int) -> Response:
        return Response(as_json(save_own_calculation(self.course(course_id), self.body, None)), status=201)


class Trial(Endpoint):
    @operation("Try formulas without saving them", INSTRUCTORS, TrialSerializer, body=FormulasSerializer)
    def post(self, course_id: int) -> Response:
        self.course(course_id)
        trial = try_definition(self.body)
        counts = {name: getattr(trial, name) for name in ("draws", "distinct", "indistinct")}
        return Response({"sample": trial.sample.to_json(), **counts})


class Formulas(Endpoint):
    @operation("Read your calculation's formulas", INSTRUCTORS, FormulasSerializer)
    def get(self, question_id: int) -> Any:
        return self.find(Question.objects.current().filter(form=Form.OWN), question_id).definition

    @operation("Change your calculation's formulas", INSTRUCTORS, InBankSerializer, body=FormulasSerializer)
    def put(self, question_id: int) -> Response:
        """The result has a new `id`."""
        old = self.find(Question.objects.current().filter(form=Form.OWN), question_id)
        return Response(as_json(save_own_calculation(self.member.course, self.body, old)))


class Marking(Endpoint):
    @operation("Set how a numeric question is marked", INSTRUCTORS, InBankSerializer, body=MarkingSerializer)
    def put(self, question_id: int) -> Response:
        """The result has a new `id`. Attempts that have started are marked as before."""
        question = self.find(Question.objects.visible().filter(kind="numeric"), question_id)
        if question.definition and self.body["within"]:
            raise Refusal(_("This calculation's tolerance is among its formulas. Change it there."))
        return Response(as_json(set_marking(question, self.body)))
