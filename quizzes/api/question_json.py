"""The JSON form of questions and answers, checked on the way in."""

import json
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from quizzes.kinds import KINDS
from quizzes.kinds.parts import Parts
from quizzes.kinds.tolerance import RULES
from quizzes.kinds.typed import LETTER_CASES
from quizzes.kinds.values import Value
from quizzes.models import Status
from quizzes.storable import storable

MAX_TEXT = 100_000
WRITABLE_KINDS = list(KINDS)
BANK_KINDS = [*KINDS, Parts.kind]


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(
        **{"max_length": MAX_TEXT, "required": False, "allow_blank": True, **options}
    )


class SourceSerializer(serializers.Serializer[Any]):
    file = serializers.CharField(max_length=255)
    line = serializers.IntegerField(min_value=0, max_value=2**31 - 1)
    unit = serializers.CharField(required=False, max_length=10, help_text="What `line` counts, if not lines.")


class OptionSerializer(serializers.Serializer[Any]):
    text = _text(required=True, allow_blank=False)
    correct = serializers.BooleanField(default=False)
    weight = serializers.CharField(
        required=False, help_text="The share of the credit that it earns, as in 1/3."
    )
    feedback = _text()
    source = SourceSerializer(required=False, allow_null=True)  # type: ignore[assignment]


class MistakeSerializer(serializers.Serializer[Any]):
    value = serializers.CharField()
    feedback = _text()


class WithinSerializer(serializers.Serializer[Any]):
    rule = serializers.ChoiceField(RULES)
    amount = serializers.CharField(help_text="Places, figures, a distance, or a percentage of the key.")


def _texts(most: int) -> serializers.ListField:
    return serializers.ListField(
        child=_text(required=True, allow_blank=False), required=False, max_length=most
    )


class GradedSerializer(serializers.Serializer[Any]):
    text = _text(required=True, allow_blank=False)
    credit = serializers.CharField(required=False, help_text="From 0 to 1.")
    feedback = _text()
    tolerance = serializers.CharField(required=False, help_text="With one, the text is a number.")


class AcceptedSerializer(serializers.Serializer[Any]):
    answers = _texts(100)
    others = _texts(200)
    exact = serializers.BooleanField(required=False, help_text="Spelling counts.")
    letter_case = serializers.ChoiceField(LETTER_CASES, required=False)
    wildcards = serializers.BooleanField(required=False, help_text="Whether * stands for any text.")
    graded = GradedSerializer(many=True, required=False, max_length=100)  # type: ignore[call-arg]


class GapSerializer(AcceptedSerializer):
    menu = _texts(100)
    weight = serializers.CharField(required=False, help_text="How much it counts beside the other gaps.")


class PairSerializer(serializers.Serializer[Any]):
    prompt = _text(required=True, allow_blank=False)
    match = _text(required=True, allow_blank=False)


class QuestionSerializer(AcceptedSerializer):
    """The key is in `options`, `answer`, `answers`, `gaps`, `pairs` or `items`, as the kind needs."""

    id = serializers.IntegerField(read_only=True)
    status = serializers.ChoiceField(Status.choices, read_only=True)
    kind = serializers.ChoiceField(
        WRITABLE_KINDS,
        error_messages={"invalid_choice": f"The kinds are {', '.join(KINDS)}, not “{{input}}”."},
    )
    stem = _text(required=True, allow_blank=False)
    options = OptionSerializer(many=True, required=False, max_length=26)  # type: ignore[call-arg]
    answer = serializers.CharField(required=False, help_text="An integer, a decimal or a fraction.")
    decimals = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=15)
    tolerance = serializers.CharField(required=False, allow_null=True, help_text="Absolute; both ends count.")
    within = WithinSerializer(required=False, allow_null=True)
    expressions = serializers.BooleanField(required=False, help_text="Whether working may be typed.")
    proportion = serializers.BooleanField(required=False)
    also_right = serializers.ListField(child=serializers.CharField(), required=False, max_length=50)
    mistakes = MistakeSerializer(many=True, required=False, max_length=50)  # type: ignore[call-arg]
    gaps = GapSerializer(many=True, required=False, max_length=50)  # type: ignore[call-arg]
    pairs = PairSerializer(many=True, required=False, max_length=26)  # type: ignore[call-arg]
    extra = _texts(26)
    items = _texts(26)
    keeps_order = serializers.BooleanField(required=False, help_text="The options are not shuffled.")
    all_or_nothing = serializers.BooleanField(required=False)
    feedback_if_right = _text()
    explanation = _text()
    concept = _text()
    topic = _text(max_length=200)
    source = SourceSerializer(required=False, allow_null=True)  # type: ignore[assignment]
    calculation = _text(max_length=100)
    given = serializers.DictField(required=False, allow_null=True)

    def validate_given(self, given: dict[str, Any] | None) -> dict[str, Any] | None:
        text = json.dumps(given, ensure_ascii=False)
        if len(text) > MAX_TEXT or "\\u0000" in text or text != storable(text) or "Infinity" in text:
            raise serializers.ValidationError("This is too long, or holds a value that cannot be stored.")
        return given


class PartSerializer(QuestionSerializer):
    id = status = None  # type: ignore[assignment]
    follows = _text(help_text="A formula over the earlier answers, by which a mistake is carried on.")


class BankQuestionSerializer(QuestionSerializer):
    kind = serializers.ChoiceField(BANK_KINDS)
    parts = PartSerializer(many=True, required=False)


@extend_schema_field(
    {
        "oneOf": [
            {"type": "string", "maxLength": MAX_TEXT},
            {"type": "integer"},
            {"type": "array", "items": {}},
        ],
        "nullable": True,
    }
)
class ValueField(serializers.Field[Value, Any, Value, Any]):
    """Passes the value on as it is: the question's kind knows which type it takes."""

    def to_internal_value(self, data: Any) -> Value:
        return data  # type: ignore[no-any-return]

    def to_representation(self, value: Value) -> Value:
        return value


class ValueSerializer(serializers.Serializer[Any]):
    value = ValueField(
        allow_null=True,
        help_text="The text typed, the 0-based index of the option as shown, or a list of either.",
    )
