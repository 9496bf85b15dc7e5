from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from grading.api.quiz_json import (
    QuizPlanSerializer,
    QuizSerializer,
    SlotsSerializer,
    quiz_as_json,
    slots_field,
    slots_in,
)
from grading.api.results import ResultSerializer, result_of
from grading.services.building import change_quiz, delete_draft, start_preview
from quizzes.access import ANYONE, INSTRUCTORS, STAFF, quizzes_seen_by
from quizzes.api.courses import CopySerializer
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, all_named, an_id, ids, named, texts
from quizzes.cloning import clone
from quizzes.kinds.values import Json
from quizzes.models import Purpose, Question, Quiz, QuizState, Slot
from quizzes.proposal import propose_rules
from quizzes.quiz_settings import QuizSettings
from quizzes.refusal import Refusal
from quizzes.services import quizzes
from quizzes.services.copying.quiz import copy_quiz
from quizzes.services.follow_up import follow_up_question, follow_up_slot
from quizzes.views.readiness import readiness


class QuizFilter(Shape):
    state = serializers.ChoiceField(QuizState.values, required=False)
    purpose = serializers.ChoiceField(Purpose.values, required=False)


class ProposalSerializer(Shape):
    minutes = serializers.IntegerField(min_value=2, max_value=600)
    purpose = serializers.ChoiceField(Purpose.values, default=Purpose.EXAM.value)
    topics = ids(default=list, help_text="Default: all.")
    slots = slots_field(default=list, help_text="Those that the quiz is to have in any case.")


class PublishingSerializer(Shape):
    approve_drafts = serializers.BooleanField(
        default=False, help_text="Approves the drafts that it can draw."
    )


class ReleaseSerializer(Shape):
    keys = serializers.BooleanField(help_text="Whether the keys and solutions go out with the scores.")


class QuizCopySerializer(CopySerializer):
    course = an_id(required=False, help_text="Default: the same.")


class FollowUpSerializer(Shape):
    question = an_id(required=False)
    slot = an_id(required=False)


class SharingSerializer(Shape):
    quiz = serializers.IntegerField(source="quiz.pk")
    count = serializers.IntegerField(help_text="Of questions that both can draw.")
    shows_keys = serializers.BooleanField()


class ExposureSerializer(Shape):
    """What students may have seen of its questions, and what practice loses to it."""

    drawable = serializers.IntegerField()
    public = serializers.IntegerField(help_text="Those from the built-in course.")
    open_to_practice = serializers.IntegerField()
    practice_loses = serializers.IntegerField()
    practice_has = serializers.IntegerField()
    shared = SharingSerializer(many=True)


class ReadinessSerializer(Shape):
    questions = serializers.IntegerField(source="outline.questions")
    points = serializers.FloatField(source="outline.points")
    minutes = serializers.IntegerField(source="outline.minutes", help_text="An estimate.")
    shortfalls = texts(default=list, help_text="Why the bank cannot fill a draft.")
    draft_count = serializers.IntegerField(default=0, help_text="Questions that it could draw once approved.")
    needs_drafts = serializers.BooleanField(default=False)
    exposure = ExposureSerializer(allow_null=True)


class QuizEndpoint(Endpoint):
    def as_it_stands(self, quiz: Quiz) -> Json:
        quiz.refresh_from_db()
        return quiz_as_json(quiz, self.member)


class Quizzes(QuizEndpoint):
    @operation("List a course's quizzes", ANYONE, QuizSerializer(many=True), query=QuizFilter)
    def get(self, course_id: int) -> Response:
        """Students see those that are published."""
        self.course(course_id)
        page = self.page(quizzes_seen_by(self.member).filter(**self.query))
        return self.paged(
            [quiz_as_json(quiz, self.member, with_slots=False) for quiz in page], QuizSerializer
        )

    @operation("Create a quiz", INSTRUCTORS, QuizSerializer, 201, body=QuizPlanSerializer)
    def post(self, course_id: int) -> Json:
        """It is a draft until it is published."""
        course = self.course(course_id)
        asked = {"purpose": Purpose.EXAM, **self.body}
        slots = slots_in(course, asked.pop("slots"))
        return self.as_it_stands(quizzes.create_quiz(course, QuizSettings.preset(**asked), slots))


class Proposal(Endpoint):
    @operation("Propose slots that fill a time", INSTRUCTORS, SlotsSerializer, body=ProposalSerializer)
    def post(self, course_id: int) -> Json:
        """Nothing is stored. Send the `slots` on to create or change a quiz."""
        course, asked = self.course(course_id), self.body
        topics = all_named(course.topics.all(), asked["topics"], "topics").values() or course.topics.all()
        held = slots_in(course, asked["slots"])
        return {
            "slots": held + propose_rules(course_id, asked["purpose"], held, list(topics), asked["minutes"])
        }


class OneQuiz(QuizEndpoint):
    @operation("Read a quiz", ANYONE, QuizSerializer)
    def get(self, quiz_id: int) -> Json:
        return quiz_as_json(self.quiz(quiz_id), self.member)

    @operation("Change a quiz", INSTRUCTORS, QuizSerializer, body=QuizPlanSerializer)
    def patch(self, quiz_id: int) -> Json:
        """Attempts under way can gain time by it, and lose none."""
        quiz, asked, slots = self.quiz(quiz_id), dict(self.body), None
        if asked.pop("slots", None) is not None:
            # Read again, because a slot is never partial.
            whole = SlotsSerializer(data=self.request.data)
            whole.is_valid(raise_exception=True)
            if quiz.is_draft or whole.data != SlotsSerializer({"slots": _without_ids(quiz)}).data:
                slots = slots_in(self.member.course, whole.validated_data["slots"])
        change_quiz(quiz, replace(QuizSettings.of(quiz), **asked), slots, **self.by_now)
        return self.as_it_stands(quiz)

    @operation("Delete a draft", INSTRUCTORS)
    def delete(self, quiz_id: int) -> None:
        delete_draft(self.quiz(quiz_id))


def _without_ids(quiz: Quiz) -> list[Slot]:
    return [clone(slot) for slot in quiz.slots.all()]


class Readiness(Endpoint):
    @operation("Check a quiz against the bank", STAFF, ReadinessSerializer)
    def get(self, quiz_id: int) -> Json:
        return readiness(self.quiz(quiz_id))


class Publish(QuizEndpoint):
    @operation("Publish a quiz", INSTRUCTORS, QuizSerializer, 202, body=PublishingSerializer)
    def post(self, quiz_id: int) -> Json:
        """It is `open` once its `job` is done. Publishing again changes nothing."""
        if (quiz := self.quiz(quiz_id)).is_draft:
            quizzes.publish_quiz(quiz, **self.body)
        return self.as_it_stands(quiz)


def _published(quiz: Quiz) -> Quiz:
    if not quiz.is_published:
        raise Refusal(_("This quiz has not been published yet."))
    return quiz


class Close(QuizEndpoint):
    @operation("Close a quiz", INSTRUCTORS, QuizSerializer)
    def post(self, quiz_id: int) -> Json:
        """Attempts under way run to their end."""
        quizzes.set_open(quiz := _published(self.quiz(quiz_id)), False)
        return self.as_it_stands(quiz)


class Reopen(QuizEndpoint):
    @operation("Open a closed quiz again", INSTRUCTORS, QuizSerializer)
    def post(self, quiz_id: int) -> Json:
        quizzes.set_open(quiz := _published(self.quiz(quiz_id)), True)
        return self.as_it_stands(quiz)


class Release(QuizEndpoint):
    @operation("Release scores or keys", INSTRUCTORS, QuizSerializer, body=ReleaseSerializer)
    def post(self, quiz_id: int) -> Json:
        quizzes.release(quiz := self.quiz(quiz_id), **self.body)
        return self.as_it_stands(quiz)


class Copies(QuizEndpoint):
    @operation("Copy a quiz", INSTRUCTORS, QuizSerializer, 201, body=QuizCopySerializer)
    def post(self, quiz_id: int) -> Json:
        quiz, asked = self.quiz(quiz_id), self.body
        course = self.course(asked.get("course", quiz.course_id))
        return self.as_it_stands(copy_quiz(quiz, course, asked["title"], asked["days"]))


class Preview(Endpoint):
    @operation("Start a preview", STAFF, ResultSerializer, 201)
    def post(self, quiz_id: int) -> Json:
        """A new draw, also of a draft. It is read, answered and submitted like any attempt."""
        return result_of(start_preview(self.quiz(quiz_id), self.member, now=timezone.now()))


class FollowUp(QuizEndpoint):
    @operation("Draft a follow-up quiz", INSTRUCTORS, QuizSerializer, 201, body=FollowUpSerializer)
    def post(self, quiz_id: int) -> Json:
        """On the `question` or the `slot` that the class got wrong."""
        quiz = self.quiz(quiz_id)
        if question := named(Question.objects.filter(course=quiz.course_id), self.body, "question"):
            return self.as_it_stands(follow_up_question(quiz, question))
        if slot := named(quiz.slots.all(), self.body, "slot"):
            return self.as_it_stands(follow_up_slot(quiz, slot))
        raise serializers.ValidationError(_("Give a `question` or a `slot`."))
