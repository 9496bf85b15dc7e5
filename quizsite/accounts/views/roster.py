"""Uploading a roster, and the preview that comes before anything is stored."""

from collections.abc import Sequence
from itertools import islice

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from quizsite.accounts.roster.columns import Columns, Field, guess_columns, is_header
from quizsite.accounts.roster.entries import Choices, read_roster, usual_choices
from quizsite.accounts.roster.plan import Plan, plan_for
from quizsite.accounts.roster.sheet import MAX_BYTES, Sheet
from quizsite.accounts.services.rosters import store_roster
from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.ids import ids_in
from quizzes.models import Membership
from quizzes.tables import Row, UnreadableTable
from quizzes.views.pages import course_page

_MAX_CHOICES = 40


def roster(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    problem = ""
    if request.method == "POST":
        try:
            if file := request.FILES.get("file"):
                return _preview(request, member, Sheet.read(file.read(MAX_BYTES + 1), file.name or ""), None)
            return _preview(request, member, Sheet.unpacked(request.POST.get("sheet", "")), request.POST)
        except UnreadableTable as error:
            problem = str(error)
    return course_page(request, member, "courses/roster.html", "people", problem=problem)


def _preview(
    request: SignedInRequest, member: Membership, sheet: Sheet, data: QueryDict | None
) -> HttpResponse:
    """`data` is the last preview's form, if there was one."""
    has_header = "has_header" in data if data else is_header(sheet.rows[0])
    rows = sheet.rows[has_header:]
    header = sheet.rows[0].cells if has_header else ("",) * len(sheet.rows[0].cells)
    if not rows and not data:
        raise UnreadableTable(_("The file has names of columns, but no students under them."))
    columns = _chosen_columns(data, len(header)) if data else guess_columns(header, rows)
    choices = _choices(data or QueryDict(), usual_choices(rows, columns))
    has_identity = bool(columns.keys() - {Field.SECTION, Field.STATUS, Field.ROLE})
    plan = plan_for(member.course, read_roster(rows, columns, choices)) if has_identity else None
    is_saving = bool(data and "save" in data)
    if data and is_saving and plan and data.get("fingerprint") == plan.fingerprint:
        return _save(request, plan, data)
    return course_page(
        request,
        member,
        "courses/roster_preview.html",
        "people",
        sheet=sheet,
        has_header=has_header,
        fields=[(field, columns.get(field)) for field in Field],
        column_names=_column_names(header, rows),
        choices=list(islice(choices.items(), _MAX_CHOICES)),
        plan=plan,
        is_stale=is_saving,
        is_mapping_open=bool(data) or not plan,
        mapping=[(field.label, header[at] or _("column %d") % (at + 1)) for field, at in columns.items()],
    )


def _save(request: SignedInRequest, plan: Plan, data: QueryDict) -> HttpResponse:
    leaving = {each.pk for each in plan.missing} if "drop_all" in data else set(ids_in(data.getlist("drop")))
    outcome = store_roster(plan, same=set(ids_in(data.getlist("same"))), leaving=leaving, by=request.user)
    text = _("The roster is saved: %(added)d added, %(changed)d changed, %(dropped)d dropped.")
    messages.success(request, text % outcome._asdict())
    return redirect("people", plan.course.pk)


def _chosen_columns(data: QueryDict, width: int) -> Columns:
    places = {str(at): at for at in range(width)}
    return {field: places[value] for field in Field if (value := data.get(field.value, "")) in places}


def _choices(data: QueryDict, usual: Choices) -> Choices:
    asked, ticked = set(data.getlist("asked")), set(data.getlist("enrols"))
    return {
        (field, value): key in ticked if (key := f"{field.value}:{value}") in asked else enrols
        for (field, value), enrols in usual.items()
    }


def _column_names(header: Sequence[str], rows: Sequence[Row]) -> list[tuple[int, str]]:
    """Each with its first value, by which people know a column whose name says little."""
    names = []
    for at, name in enumerate(header):
        example = next((row.cell(at) for row in rows if row.cell(at)), "")
        if name or example:
            label = Truncator(name or _("column %d") % (at + 1)).chars(30)
            names.append((at, f"{label} ({Truncator(example).chars(24)})" if example else label))
    return names
