from drf_spectacular.plumbing import resolve_type_hint
from rest_framework import serializers
from rest_framework.response import Response

from grading.report.attempts import WHICH
from grading.report.shapes import Report
from quizzes.access import STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, an_id


class ReportFilter(Shape):
    attempts = serializers.ChoiceField(list(WHICH), default="first", help_text="Which of each student's.")
    question = an_id(required=False, help_text="Lists the answers given to this one alone.")


class QuizReport(Endpoint):
    @operation(
        "Analyse a quiz's scores and questions",
        STAFF,
        resolve_type_hint(Report),  # type: ignore[no-untyped-call]
        query=ReportFilter,
    )
    def get(self, quiz_id: int) -> Response:
        quiz = self.quiz(quiz_id)
        # Here, so that the web process loads NumPy only once a report is asked for.
        from grading.report.build import build_report

        detailed = tuple(self.filters("question").values()) or None
        return Response(build_report(quiz, self.query["attempts"], detailed=detailed))
