from rest_framework import serializers

from quizsite.lms.lti.services.links import send_again, set_way_in
from quizsite.lms.lti.services.people import link_student
from quizsite.lms.lti.services.scheduling import queue_roster
from quizsite.lms.lti.sync_state import STATES, sync_states
from quizsite.lms.models import Context
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, an_id
from quizzes.kinds.values import Json
from quizzes.models import Course, Quiz, WayIn
from quizzes.refusal import Refusal


class LmsLinkSerializer(Shape):
    id = serializers.IntegerField()
    title = serializers.CharField(allow_blank=True)
    quiz = serializers.IntegerField(source="quiz_id", allow_null=True)
    sends_scores = serializers.BooleanField()


class LmsCourseSerializer(Shape):
    platform = serializers.CharField(source="platform.name")
    title = serializers.CharField()
    roster_job = serializers.IntegerField(
        source="roster_job_id", allow_null=True, help_text="The last fetch."
    )
    links = LmsLinkSerializer(many=True)


class LmsStudentSerializer(Shape):
    entry = an_id(help_text="The person on the roster here.")
    person = an_id(help_text="The same student, as they came from the LMS.")


class LmsQuizSerializer(Shape):
    way_in = serializers.ChoiceField(WayIn.values, help_text="With `lms`, only a launch can start it.")


class LmsScoreSerializer(Shape):
    link = serializers.IntegerField()
    person = serializers.IntegerField()
    state = serializers.ChoiceField(STATES)
    score = serializers.FloatField(allow_null=True, help_text="What the LMS has, or is to get.")
    error = serializers.CharField(allow_blank=True)
    retry_at = serializers.DateTimeField(allow_null=True)


def _context(course: Course) -> Context:
    if (context := Context.objects.filter(course=course).first()) is None:
        raise Refusal("This course is not connected to an LMS.")
    return context


class Connection(Endpoint):
    @operation("Read a course's connection to its LMS", STAFF, LmsCourseSerializer)
    def get(self, course_id: int) -> Context:
        return _context(self.course(course_id))


class Roster(Endpoint):
    @operation("Fetch the roster from the LMS", INSTRUCTORS, LmsCourseSerializer, 202)
    def post(self, course_id: int) -> Context:
        context = _context(self.course(course_id))
        if not context.roster_url:
            raise Refusal("The LMS does not share its roster.")
        queue_roster(context)
        return context


class Students(Endpoint):
    @operation("Link a roster entry to a student of the LMS", INSTRUCTORS, body=LmsStudentSerializer)
    def post(self, course_id: int) -> None:
        link_student(self.course(course_id).pk, self.body["entry"], self.body["person"])


class Placed(Endpoint):
    @operation("Read a quiz's way in", STAFF, LmsQuizSerializer)
    def get(self, quiz_id: int) -> Quiz:
        return self.quiz(quiz_id)

    @operation("Change a quiz's way in", INSTRUCTORS, LmsQuizSerializer, body=LmsQuizSerializer)
    def patch(self, quiz_id: int) -> Quiz:
        quiz = self.quiz(quiz_id)
        quiz.way_in = WayIn(self.body.get("way_in", quiz.way_in))
        set_way_in(quiz, quiz.way_in)
        return quiz


class Scores(Endpoint):
    @operation("List how far each score has got to the LMS", STAFF, LmsScoreSerializer(many=True))
    def get(self, quiz_id: int) -> list[Json]:
        return [
            {"link": link.pk, "person": each.member_id, "state": each.state}
            | {name: getattr(each.passback, name, None) for name in ("score", "retry_at")}
            | {"error": each.error}
            for link in self.quiz(quiz_id).lms_links.all()
            for each in sorted(sync_states(link), key=lambda each: each.member_id)
        ]


class Resend(Endpoint):
    @operation("Send a quiz's scores to the LMS again", INSTRUCTORS)
    def post(self, quiz_id: int) -> None:
        send_again(self.quiz(quiz_id))
