"""Exams on paper: printings, and the answer sheets that come back."""

from typing import Any

from django.db.models import Prefetch
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from grading.models import AnswerSheet, PaperSize, PrintedFile, PrintedVersion, Printing
from grading.services.answer_sheets import enter_sheet, enter_sheets, take_back
from grading.services.printing import has_outdated_key, order_printing, typeset_again
from grading.sheets.checking import Typed
from grading.views.answer_sheets import checker_for, require_every_entry
from grading.views.printing import USUAL_COUNT, file_response
from grading.views.sheet_files import check_all, problems_of, template_response, typed_in_file
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import AnyAccept, Endpoint, ErrorSerializer, operation
from quizzes.api.fields import Shape, optional_text, texts
from quizzes.exchange.pdf.exam import MAX_VERSIONS
from quizzes.kinds.values import Json
from quizzes.models import Quiz
from quizzes.refusal import Refusal
from quizzes.views.spreadsheets import XLSX

_SHEETS = AnswerSheet.objects.select_related("attempt__user", "version").defer("version__questions")
_PRINTINGS = Printing.objects.prefetch_related(
    Prefetch("files", PrintedFile.objects.defer("content")),
    Prefetch("versions", PrintedVersion.objects.defer("questions")),
)


class OrderSerializer(Shape):
    count = serializers.IntegerField(
        default=USUAL_COUNT, min_value=1, max_value=MAX_VERSIONS, help_text="Of versions."
    )
    paper = serializers.ChoiceField(PaperSize.values, default=PaperSize.A4.value)
    two_sided = serializers.BooleanField(default=True)


class PrintingSerializer(OrderSerializer):
    id = serializers.IntegerField()
    job = serializers.IntegerField(source="job_id", allow_null=True)
    codes = serializers.SerializerMethodField(help_text="Of its versions.")
    files = serializers.SerializerMethodField(
        help_text="Those of `exam`, `key` and `solutions` that are made."
    )
    key_is_outdated = serializers.SerializerMethodField(help_text="By a regrade.")
    warnings = texts()

    def get_codes(self, printing: Printing) -> list[str]:
        return [version.code for version in printing.versions.all()]

    def get_files(self, printing: Printing) -> list[str]:
        return [file.kind for file in printing.files.all()]

    def get_key_is_outdated(self, printing: Printing) -> bool:
        return has_outdated_key(printing)


class EntriesSerializer(Shape):
    code = optional_text(100, help_text="Of the version.")
    entries = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=5000),
        max_length=1000,
        help_text="Each response as written, such as `B` or `0.67`; `-` for none.",
    )


class NewSheetSerializer(EntriesSerializer):
    student = serializers.CharField(max_length=400, help_text="Their student number, user name or name.")


class SheetSerializer(Shape):
    id = serializers.IntegerField()
    code = serializers.CharField(source="version.code")
    entries = serializers.ListField(child=serializers.CharField(allow_blank=True))
    attempt = serializers.UUIDField(source="attempt_id", allow_null=True, help_text="Null if taken back.")
    username = serializers.CharField(source="attempt.user.username", allow_null=True)
    score = serializers.FloatField(source="attempt.score", allow_null=True)
    changed_at = serializers.DateTimeField()


class SheetFileSerializer(Shape):
    file = serializers.FileField()
    preview = serializers.BooleanField(default=False, help_text="Stores nothing.")


class EnteredRowSerializer(Shape):
    row = serializers.IntegerField(source="checked.typed.row")
    person = serializers.IntegerField(source="checked.student.pk")
    score = serializers.FloatField(source="entered.attempt.score")
    is_new = serializers.BooleanField(source="entered.is_new")
    corrections = texts(source="entered.corrections")


class RefusedRowSerializer(Shape):
    row = serializers.IntegerField()
    problems = texts()


class EnteredFileSerializer(Shape):
    entered = EnteredRowSerializer(many=True)
    refused = RefusedRowSerializer(many=True)


class TemplateFilter(Shape):
    format = serializers.ChoiceField(["xlsx", "csv"], default="xlsx")


class Printings(Endpoint):
    @operation("List a quiz's printings", STAFF, PrintingSerializer(many=True))
    def get(self, quiz_id: int) -> Any:
        return _PRINTINGS.filter(quiz=self.quiz(quiz_id))

    @operation("Print versions of a quiz", INSTRUCTORS, PrintingSerializer, 202, body=OrderSerializer)
    def post(self, quiz_id: int) -> Printing:
        return order_printing(self.quiz(quiz_id), **self.body)


class Again(Endpoint):
    @operation("Make a printing's key and solutions again", INSTRUCTORS, PrintingSerializer, 202)
    def post(self, quiz_id: int, printing_id: int) -> Printing:
        typeset_again(get_object_or_404(self.quiz(quiz_id).printings, pk=printing_id))
        return _PRINTINGS.get(pk=printing_id)


class File(Endpoint):
    content_negotiation_class = AnyAccept

    @operation(
        "Fetch a printed file",
        STAFF,
        responses={(200, "application/pdf"): OpenApiTypes.BINARY, "4XX": ErrorSerializer},
    )
    def get(self, quiz_id: int, printing_id: int, kind: str) -> HttpResponse:
        """The kinds are `exam`, `key` and `solutions`."""
        return file_response(self.quiz(quiz_id), printing_id, kind)


def _enter(view: Endpoint, quiz: Quiz, held: AnswerSheet | None) -> AnswerSheet:
    checker, asked = checker_for(view.request, quiz), view.body
    user_id = held.attempt.user_id if held and held.attempt else None
    owner = next((each for each in checker.students.all if each.user_id == user_id), None)
    if held and not owner:
        raise Refusal(_("This sheet has been taken back. Enter it again for its student."))
    code = asked["code"] or (held.version.code if held else "")
    checked = checker.check(Typed({"anyhow": asked.get("student", "")}, code, asked["entries"]), owner)
    require_every_entry(checker, checked)
    if checked.problems or not checked.student:
        raise Refusal(" ".join(problems_of(checked)), status=400)
    if not held and _SHEETS.filter(version__quiz=quiz, attempt__user=checked.student.user_id).exists():
        raise Refusal(_("%s has an answer sheet already.") % checked.student.name)
    return _SHEETS.get(attempt=enter_sheet(checker, checked, **view.by_now).attempt)


class Sheets(Endpoint):
    @operation("List a quiz's answer sheets", STAFF, SheetSerializer(many=True))
    def get(self, quiz_id: int) -> Any:
        return _SHEETS.filter(version__quiz=self.quiz(quiz_id))

    @operation("Enter an answer sheet", STAFF, SheetSerializer, 201, body=NewSheetSerializer)
    def post(self, quiz_id: int) -> AnswerSheet:
        return _enter(self, self.quiz(quiz_id), None)


class OneSheet(Endpoint):
    @operation("Correct an answer sheet", STAFF, SheetSerializer, body=EntriesSerializer)
    def put(self, quiz_id: int, sheet_id: int) -> AnswerSheet:
        quiz = self.quiz(quiz_id)
        return _enter(self, quiz, get_object_or_404(_SHEETS, version__quiz=quiz, pk=sheet_id))

    @operation("Take an answer sheet back", INSTRUCTORS)
    def delete(self, quiz_id: int, sheet_id: int) -> None:
        """Its attempt is removed. Its entries stay in the list."""
        sheet = get_object_or_404(AnswerSheet, version__quiz=self.quiz(quiz_id), pk=sheet_id)
        take_back(sheet, by=self.request.user)


class Upload(Endpoint):
    parser_classes = [MultiPartParser]

    @operation("Upload answer sheets", STAFF, EnteredFileSerializer, body=SheetFileSerializer)
    def post(self, quiz_id: int) -> Json:
        """A `refused` row does not hold up the others. A student's second sheet corrects the first."""
        checker = checker_for(self.request, self.quiz(quiz_id))
        checked = check_all(checker, typed_in_file(self.body["file"], checker))
        entered = enter_sheets(checker, checked, is_trial=self.body["preview"], **self.by_now)
        return {
            "entered": [{"checked": row, "entered": each} for row, each in entered],
            "refused": [
                {"row": each.typed.row, "problems": problems_of(each)} for each in checked if each.problems
            ],
        }


class Template(Endpoint):
    content_negotiation_class = AnyAccept

    @operation(
        "Fetch a spreadsheet to fill in",
        STAFF,
        query=TemplateFilter,
        responses={
            (200, XLSX): OpenApiTypes.BINARY,
            (200, "text/csv"): OpenApiTypes.STR,
            "4XX": ErrorSerializer,
        },
    )
    def get(self, quiz_id: int) -> HttpResponseBase:
        return template_response(checker_for(self.request, self.quiz(quiz_id)), self.query["format"])
