"""The JSON form of a quiz: its settings and its slots."""

from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from quizzes.api.fields import Shape, all_named, an_id, optional_text, quiz_time
from quizzes.api.question_json import BANK_KINDS
from quizzes.calculations.problem import PARTS
from quizzes.kinds.values import Json
from quizzes.models import Counts, Course, Level, Membership, Purpose, Question, Quiz, QuizState, Slot, When
from quizzes.quiz_settings import MAX_ATTEMPTS, MAX_DAYS, MAX_MINUTES, QuizSettings
from quizzes.services.capacity import MAX_QUESTIONS


class SlotSerializer(Shape):
    """One fixed `question`, or a rule: `count` questions of a `kind`, on a `topic` or on any."""

    id = serializers.IntegerField(read_only=True, allow_null=True)
    question = an_id(source="question_id", default=None, allow_null=True)
    kind = serializers.ChoiceField(BANK_KINDS, required=False)
    topic = an_id(source="topic_id", default=None, allow_null=True)
    count = serializers.IntegerField(default=1, min_value=1, max_value=MAX_QUESTIONS)
    points = serializers.DecimalField(
        6,
        2,
        default=Decimal(1),
        min_value=Decimal("0.01"),
        max_value=Decimal(1000),
        help_text="For each question or part.",
    )
    section = optional_text(200, help_text="A heading, shared with the neighbours that have the same.")
    level = serializers.ChoiceField(Level.values, default=Level.MEDIUM.value, help_text="Of calculations.")
    as_choice = serializers.BooleanField(default=False, help_text="Built-in calculations come with options.")
    only_reserved = serializers.BooleanField(default=False)

    def validate(self, data: Json) -> Json:
        if data.get("question_id") is None and "kind" not in data:
            raise serializers.ValidationError(_("Give a `question`, or a `kind` to draw."))
        if data.get("question_id") is not None and data.get("count", 1) != 1:
            raise serializers.ValidationError(_("A fixed question comes once. Repeat its slot instead."))
        return data


def slots_field(**options: Any) -> Any:
    return serializers.ListField(child=SlotSerializer(), max_length=MAX_QUESTIONS, **options)


class SlotsSerializer(serializers.Serializer[Any]):
    slots = slots_field()


def _up_to(most: int, least: int = 0, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=least, max_value=most, **options)


class QuizSettingsSerializer(Shape):
    title = serializers.CharField(max_length=200)
    purpose = serializers.ChoiceField(
        Purpose.values, required=False, help_text="It presets what a new quiz leaves out. Default: `exam`."
    )
    opens_at = quiz_time()
    closes_at = quiz_time()
    late_days = _up_to(MAX_DAYS, help_text="Late work is taken for so long.")
    late_penalty = _up_to(100, help_text="Percent, for each day begun.")
    minutes = _up_to(MAX_MINUTES, 1, allow_null=True, help_text="Null is no time limit.")
    attempts_allowed = _up_to(MAX_ATTEMPTS, 1, allow_null=True, help_text="Null is any number.")
    counts = serializers.ChoiceField(Counts.values, required=False, help_text="Which attempt counts.")
    access_code = serializers.CharField(
        required=False, allow_blank=True, max_length=50, help_text="Staff only."
    )
    one_at_a_time = serializers.BooleanField(required=False)
    scores_shown = serializers.ChoiceField(When.values, required=False)
    keys_shown = serializers.ChoiceField(When.values, required=False)
    solutions_shown = serializers.ChoiceField(When.values, required=False)
    allows_expressions = serializers.BooleanField(required=False)


class QuizPlanSerializer(QuizSettingsSerializer):
    slots = slots_field(help_text="They can change only in a draft.")


class QuizSerializer(QuizSettingsSerializer):
    id = serializers.IntegerField()
    course = serializers.IntegerField()
    state = serializers.ChoiceField(QuizState.values)
    needs_code = serializers.BooleanField()
    job = serializers.IntegerField(allow_null=True, help_text="That publishes it. Null for students.")
    slots = slots_field(required=False, help_text="Staff only, and not in a list.")


def quiz_as_json(quiz: Quiz, member: Membership, *, with_slots: bool = True) -> Json:
    found = {
        **vars(QuizSettings.of(quiz)),
        "id": quiz.pk,
        "course": quiz.course_id,
        "state": QuizState.DRAFT if quiz.is_draft else quiz.state,
        "needs_code": bool(quiz.access_code),
    }
    if not member.is_staff:
        return {name: value for name, value in found.items() if name != "access_code"}
    return found | {"job": quiz.job_id} | ({"slots": quiz.slots.all()} if with_slots else {})


def slots_in(course: Course, rows: list[Json]) -> list[Slot]:
    """Not yet saved."""

    def given(name: str) -> list[int]:
        return [row[name] for row in rows if row[name] is not None]

    topics = all_named(course.topics.all(), given("topic_id"), "slots.topic")
    bank = Question.objects.visible().filter(course=course).select_related("topic")
    questions = all_named(bank, given("question_id"), "slots.question")
    slots = [Slot(**row) for row in rows]
    for slot in slots:
        if question := questions.get(slot.question_id or 0):
            slot.is_fixed, slot.question, slot.kind, slot.topic = (
                True,
                question,
                question.kind,
                question.topic,
            )
        else:
            slot.topic = topics.get(slot.topic_id or 0)
        slot.parts = PARTS if slot.kind == "parts" else 1
    return slots
