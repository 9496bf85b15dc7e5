from typing import Any

from rest_framework import serializers

from grading.drawn import drawn_in
from grading.models import Action, Waiver
from grading.services.regrading import KEY_ACTIONS, Effect, Plan, preview_regrade, regrade
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, all_named, an_id, ids, optional_text
from quizzes.decimal_mark import decimal_mark
from quizzes.kinds.rekeying import NewKey
from quizzes.models import Question, Quiz


class DrawnSerializer(Shape):
    question = serializers.IntegerField(source="question.pk")
    stem = serializers.CharField(source="sample.shown.stem")
    attempt_count = serializers.IntegerField()
    mean_credit = serializers.FloatField(allow_null=True)
    waiver = serializers.ChoiceField(["", *Waiver.values])


class PlanSerializer(Shape):
    question = an_id()
    action = serializers.ChoiceField(
        Action.values,
        help_text="`key` replaces the key, `accept` adds one, `everyone` gives all the points, `void` takes "
        "the question out, and `restore` undoes those two.",
    )
    options = ids(
        default=list,
        help_text="The right ones, by their index in the bank's question, not as an attempt shuffled them. "
        "For matching and ordering, the one in each place.",
    )
    text = optional_text(5000, help_text="The right number, or the right texts, one a line.")
    place = an_id(default=0, help_text="Which gap or part, from 0.")
    variant = an_id(required=False, help_text="For a calculation, the draw whose key changes.")
    reason = optional_text(2000)


class ReasonedPlanSerializer(PlanSerializer):
    reason = serializers.CharField(max_length=2000, help_text="Students read it.")


class MoveSerializer(Shape):
    attempt = serializers.UUIDField(source="attempt_id")
    quiz = serializers.IntegerField(source="attempt.quiz_id")
    before = serializers.FloatField()
    after = serializers.FloatField()


class EffectSerializer(Shape):
    attempt_count = serializers.IntegerField(help_text="Those that had the question.")
    manual_marks_kept = serializers.IntegerField()
    changes = MoveSerializer(many=True)


class RegradeSerializer(Shape):
    id = serializers.IntegerField()
    question = serializers.IntegerField(source="question_id")
    action = serializers.ChoiceField(Action.values)
    reason = serializers.CharField()
    by = serializers.CharField()
    made_at = serializers.DateTimeField()


def _plan(view: Endpoint, quiz: Quiz) -> Plan:
    asked, action = view.body, Action(view.body["action"])
    bank = Question.objects.filter(course=quiz.course_id).exclude(variants=None)
    [question] = all_named(bank, [asked["question"]], "question").values()
    if action not in KEY_ACTIONS:
        return Plan(quiz, question, action)
    key = NewKey(
        action == Action.ACCEPT, asked["options"], asked["text"], asked["place"], decimal_mark(view.request)
    )
    return Plan(quiz, question, action, key, asked.get("variant"))


class DrawnQuestions(Endpoint):
    @operation("List the questions that students were given", STAFF, DrawnSerializer(many=True))
    def get(self, quiz_id: int) -> Any:
        """The worst answered first."""
        return drawn_in(self.quiz(quiz_id))


class Regrades(Endpoint):
    @operation("List a quiz's regrades", STAFF, RegradeSerializer(many=True))
    def get(self, quiz_id: int) -> Any:
        return self.quiz(quiz_id).regrades.select_related("by").defer("markings_before")

    @operation("Regrade a question", INSTRUCTORS, EffectSerializer, 201, body=ReasonedPlanSerializer)
    def post(self, quiz_id: int) -> Effect:
        """A changed key holds in every quiz that has the question."""
        return regrade(_plan(self, self.quiz(quiz_id)), self.body["reason"], **self.by_now)


class Preview(Endpoint):
    @operation("Preview a regrade", INSTRUCTORS, EffectSerializer, body=PlanSerializer)
    def post(self, quiz_id: int) -> Effect:
        """Nothing is stored."""
        return preview_regrade(_plan(self, self.quiz(quiz_id)), **self.by_now)
