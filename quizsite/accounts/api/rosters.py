from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from quizsite.accounts.roster.columns import Columns, Field, guess_columns, is_header
from quizsite.accounts.roster.entries import read_roster, usual_choices
from quizsite.accounts.roster.plan import Plan, plan_for
from quizsite.accounts.roster.sheet import MAX_BYTES, Sheet
from quizsite.accounts.services.rosters import store_roster
from quizzes.access import INSTRUCTORS
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, ids, optional_text, texts
from quizzes.kinds.values import Json
from quizzes.models import Course
from quizzes.refusal import Refusal


class RosterFileSerializer(Shape):
    file = serializers.FileField()
    preview = serializers.BooleanField(default=False, help_text="Stores nothing.")
    drop_missing = serializers.BooleanField(default=False, help_text="Drops the students who are not in it.")
    fingerprint = optional_text(64, help_text="From a preview: stores only what that showed.")
    same = ids(default=list, help_text="The `doubtful` people who are the student in that row.")
    has_header = serializers.BooleanField(
        default=None, allow_null=True, help_text="Default: found from the file."
    )
    columns = serializers.ListField(
        child=serializers.RegexField(f"^({'|'.join(Field.values)})=[1-9][0-9]?$"),
        default=list,
        help_text=f"Such as `email=3`, counted from 1, for {', '.join(Field.values)}. "
        "Default: found from the file.",
    )
    enrols = texts(default=list, help_text="Statuses and roles that are to enrol, whatever they seem to say.")
    leaves_out = texts(default=list, help_text="Those that are not to.")


class RosterRowSerializer(Shape):
    row = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    student_number = serializers.CharField(source="number", allow_blank=True)
    email = serializers.CharField(allow_blank=True)
    section = serializers.CharField(allow_blank=True)


class RosterMatchSerializer(Shape):
    person = serializers.IntegerField(source="member.pk")
    listing = RosterRowSerializer()


class RosterRemarkSerializer(Shape):
    row = serializers.IntegerField()
    who = serializers.CharField()
    text = serializers.CharField()


class RosterPlanSerializer(Shape):
    columns = texts(help_text="As they were read.")
    added = RosterRowSerializer(many=True)
    changed = RosterMatchSerializer(many=True)
    doubtful = RosterMatchSerializer(many=True, help_text="They may be in the course already.")
    dropped = ids(help_text="People whom the file lists as having left.")
    missing = ids(help_text="People who are not in the file.")
    unchanged = serializers.IntegerField()
    remarks = RosterRemarkSerializer(many=True)
    fingerprint = serializers.CharField()


def _plan(course: Course, asked: Json) -> tuple[Plan, Columns]:
    sheet = Sheet.read(asked["file"].read(MAX_BYTES + 1), asked["file"].name)
    has_header = is_header(sheet.rows[0]) if asked["has_header"] is None else asked["has_header"]
    if not (rows := sheet.rows[has_header:]):
        raise Refusal(_("The file has names of columns, but no students under them."), status=400)
    header = sheet.rows[0].cells if has_header else ("",) * len(sheet.rows[0].cells)
    chosen = (each.split("=") for each in asked["columns"])
    columns = {Field(name): int(at) - 1 for name, at in chosen} or guess_columns(header, rows)
    if not columns.keys() - {Field.SECTION, Field.STATUS, Field.ROLE}:
        raise Refusal(_("No column says who the students are. Name one in `columns`."), status=400)
    choices = {
        (field, value): (usual or value in asked["enrols"]) and value not in asked["leaves_out"]
        for (field, value), usual in usual_choices(rows, columns).items()
    }
    return plan_for(course, read_roster(rows, columns, choices)), columns


class Roster(Endpoint):
    parser_classes = [MultiPartParser]

    @operation("Upload a roster", INSTRUCTORS, RosterPlanSerializer, body=RosterFileSerializer)
    def post(self, course_id: int) -> Json:
        """A file with `doubtful` rows needs a preview first, and then its `fingerprint` and `same`."""
        course, asked = self.course(course_id), self.body
        plan, columns = _plan(course, asked)
        missing = [each.pk for each in plan.missing]
        answer = vars(plan) | {
            "columns": [f"{field.value}={at + 1}" for field, at in columns.items()],
            "dropped": [each.pk for each in plan.dropped],
            "missing": missing,
            "fingerprint": plan.fingerprint,
        }
        if asked["preview"]:
            return answer
        if asked["fingerprint"] not in ("", plan.fingerprint):
            raise Refusal(_("The course or the file has changed since that preview. Preview it again."))
        if plan.doubtful and not asked["fingerprint"]:
            cause = _(
                "%s may be in the course already. Preview the file, then send `fingerprint` and `same`."
            )
            raise Refusal(cause % plan.doubtful[0].entry)
        store_roster(
            plan, same=asked["same"], leaving=missing if asked["drop_missing"] else (), by=self.request.user
        )
        return answer
