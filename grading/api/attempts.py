from typing import Any
from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from grading.access import AttemptView, find_attempt
from grading.history import changes_of
from grading.models import Waiver
from grading.paper import questions_of, saved
from grading.services.saving import save_answer
from grading.services.starting import start_attempt
from grading.services.submitting import submit_attempt
from quizzes.access import ANYONE, find_quiz
from quizzes.api.endpoint import Endpoint, TokenRequest, answers, valid
from quizzes.api.question_json import QuestionSerializer, SourceSerializer, ValueSerializer
from quizzes.decimal_mark import decimal_mark


class SavedSerializer(ValueSerializer):
    position = serializers.IntegerField()
    valid = serializers.BooleanField(help_text="Whether it could be read, not whether it is right.")
    read_as = serializers.CharField(allow_null=True)
    message = serializers.CharField(allow_blank=True)
    choices = serializers.ListField(
        child=serializers.CharField(), help_text="Where it can be read two ways: each."
    )


class ProblemSerializer(serializers.Serializer[Any]):
    """The positions from `first` to `last` share `data`. This one's stem is `data` and then `asked`."""

    first = serializers.IntegerField()
    last = serializers.IntegerField()
    data = serializers.CharField()  # type: ignore[assignment]
    asked = serializers.CharField()


class ShownOptionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    correct = serializers.BooleanField(required=False)
    weight = serializers.CharField(required=False)
    feedback = serializers.CharField(required=False, allow_blank=True)
    source = SourceSerializer(required=False)  # type: ignore[assignment]


class AskedSerializer(SavedSerializer, QuestionSerializer):
    """The key and all that explains it are there only for staff, and for a student once review is open."""

    id = status = None  # type: ignore[assignment]
    options = ShownOptionSerializer(many=True)  # type: ignore[assignment]
    problem = ProblemSerializer(required=False)
    follows = serializers.CharField(required=False, allow_blank=True)
    prompts = serializers.ListField(child=serializers.CharField(), required=False)
    gap_count = serializers.IntegerField(required=False)
    menus = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="For each gap, the texts to choose from; none if it is typed.",
    )
    key = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="The right `value`."
    )
    waits = serializers.BooleanField(required=False)
    comment = serializers.CharField(required=False, allow_blank=True)
    points = serializers.FloatField()
    flagged = serializers.BooleanField()
    section = serializers.CharField(allow_blank=True)
    waiver = serializers.ChoiceField(Waiver.values, required=False)
    by_hand = serializers.BooleanField(required=False)
    question = serializers.IntegerField(required=False)
    variant = serializers.IntegerField(required=False)
    credit = serializers.FloatField(required=False)
    feedback = serializers.CharField(required=False, allow_blank=True)


class ChangeSerializer(serializers.Serializer[Any]):
    made_at = serializers.DateTimeField()
    before = serializers.FloatField()
    after = serializers.FloatField(allow_null=True, help_text="Null where the attempt was reopened.")
    what = serializers.CharField()
    position = serializers.IntegerField(allow_null=True)
    reason = serializers.CharField(allow_blank=True)
    by = serializers.CharField()


class CodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="The access code."
    )


class AttemptSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    quiz = serializers.IntegerField()
    state = serializers.ChoiceField(["open", "submitted"])
    preview = serializers.BooleanField(help_text="An attempt by staff, which is in no gradebook.")
    deadline = serializers.DateTimeField(allow_null=True)
    submitted_at = serializers.DateTimeField(allow_null=True)
    receipt = serializers.CharField(allow_blank=True)
    score = serializers.FloatField(allow_null=True, help_text="Null while it is open, or hidden from you.")
    penalty = serializers.IntegerField(help_text="The percentage taken off for lateness.")
    changes = ChangeSerializer(many=True)
    waiting = serializers.IntegerField(help_text="Answers that a person has yet to mark. The score may rise.")
    max_score = serializers.FloatField()
    questions = AskedSerializer(many=True)


# Made once, because making one takes a tenth of a save.
_VALUE = ValueSerializer()


def _response(view: AttemptView) -> Response:
    attempt = view.attempt
    return Response(
        {
            "id": attempt.pk,
            "quiz": attempt.quiz_id,
            "state": "open" if attempt.is_open else "submitted",
            "preview": attempt.is_preview,
            "deadline": attempt.deadline,
            "submitted_at": attempt.submitted_at,
            "receipt": "" if attempt.is_open else attempt.receipt,
            "score": float(attempt.score) if attempt.score is not None and view.shows.score else None,
            "waiting": attempt.waiting if view.shows.score else 0,
            "penalty": attempt.penalty,
            "changes": ChangeSerializer(changes_of(view), many=True).data,
            "max_score": float(attempt.max_score),
            "questions": questions_of(view, with_keys=True),
        }
    )


class Start(Endpoint):
    @extend_schema(
        summary="Start or resume your attempt", request=CodeSerializer, responses=answers(AttemptSerializer)
    )
    def post(self, request: TokenRequest, quiz_id: int) -> Response:
        quiz, member = find_quiz(request.user, quiz_id, ANYONE)
        code = valid(CodeSerializer, request).get("code", "") if quiz.access_code else ""
        return _response(AttemptView(start_attempt(quiz, member, now=timezone.now(), code=code), member))


class OneAttempt(Endpoint):
    @extend_schema(summary="Read an attempt", responses=answers(AttemptSerializer))
    def get(self, request: TokenRequest, attempt_id: UUID) -> Response:
        return _response(find_attempt(request.user, attempt_id))


class Save(Endpoint):
    @extend_schema(summary="Save an answer", request=ValueSerializer, responses=answers(SavedSerializer))
    def put(self, request: TokenRequest, attempt_id: UUID, position: int) -> Response:
        """Unreadable text is saved too. Null clears the answer."""
        value = _VALUE.run_validation(request.data)["value"]
        answer = save_answer(
            request.user, attempt_id, position, value, now=timezone.now(), decimal_mark=decimal_mark(request)
        )
        return Response(saved(answer))


class Submit(Endpoint):
    @extend_schema(summary="Submit an attempt", request=None, responses=answers(AttemptSerializer))
    def post(self, request: TokenRequest, attempt_id: UUID) -> Response:
        view = find_attempt(request.user, attempt_id, own=True)
        submit_attempt(view.attempt, now=timezone.now())
        return _response(view)
