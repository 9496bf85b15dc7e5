from typing import Any

from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from quizzes import exporting
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import AnyAccept, Endpoint, answers, operation
from quizzes.api.question_json import BANK_KINDS
from quizzes.exchange import FORMATS
from quizzes.ids import DIGITS
from quizzes.models import BankImport
from quizzes.models.difficulty import BANDS
from quizzes.refusal import Refusal
from quizzes.services.banks import add_bank
from quizzes.services.notes import read_upload


class BankUploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    without_context = serializers.BooleanField(
        default=False, help_text="Leave out the text between questions."
    )


class RemarkSerializer(serializers.Serializer[Any]):
    place = serializers.CharField()
    name = serializers.CharField()
    reason = serializers.CharField()
    is_skipped = serializers.BooleanField(help_text="If not, the question was carried over with this change.")


class BankSerializer(serializers.ModelSerializer[BankImport]):
    remarks = RemarkSerializer(many=True)

    class Meta:
        model = BankImport
        fields = read_only_fields = [
            "id",
            "name",
            "job",
            "format",
            "added",
            "drafts",
            "known",
            "skipped",
            "remarks",
        ]


class ExportSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(FORMATS))
    topic = serializers.IntegerField(required=False, min_value=0, max_value=10**DIGITS)
    quiz = serializers.IntegerField(
        required=False, min_value=0, max_value=10**DIGITS, help_text="All that it can draw."
    )
    kind = serializers.ChoiceField(BANK_KINDS, required=False)
    status = serializers.ChoiceField(["draft", "approved", "retired", "reported", "reserved"], required=False)
    difficulty = serializers.ChoiceField(list(BANDS), required=False)
    q = serializers.CharField(required=False, max_length=200, help_text="Words that a question must hold.")
    variants = serializers.IntegerField(
        required=False, min_value=1, max_value=exporting.MAX_VARIANTS, help_text="Of each calculation."
    )
    report = serializers.BooleanField(
        required=False, help_text="In place of the file, what it would leave out."
    )


class ExportReportSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    remarks = RemarkSerializer(many=True)


class Banks(Endpoint):
    parser_classes = [MultiPartParser]

    @operation("Import a question bank", INSTRUCTORS, BankSerializer, 202, body=BankUploadSerializer)
    def post(self, course_id: int) -> BankImport:
        """The job adds the questions that the course does not have yet."""
        course, file = self.course(course_id), self.body["file"]
        if len(self.request.FILES.getlist("file")) > 1:
            raise serializers.ValidationError({"file": "Send one file a request."})
        return add_bank(course, file.name, read_upload(file), with_context=not self.body["without_context"])


class OneBank(Endpoint):
    @operation("Read an import's report", STAFF, BankSerializer)
    def get(self, bank_id: int) -> BankImport:
        return self.find(BankImport.objects.all(), bank_id)


class Export(Endpoint):
    content_negotiation_class = AnyAccept

    @operation(
        "Export questions",
        STAFF,
        ExportReportSerializer,
        query=ExportSerializer,
        responses={
            **answers(ExportReportSerializer),
            **{(200, each.media_type.partition(";")[0]): OpenApiTypes.BINARY for each in FORMATS.values()},
        },
    )
    def get(self, course_id: int) -> exporting.Checked | HttpResponseBase:
        export = exporting.Export(self.course(course_id), self.query)
        if self.query.get("report"):
            return export.check()
        if (file := export.download()) is None:
            raise Refusal(_("No question matches, or none fits this format. Add report=true to see why."))
        return file
