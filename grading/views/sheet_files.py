"""Answer sheets from a spreadsheet: its template, a preview, and saving what the preview showed."""

from collections import Counter, defaultdict
from dataclasses import astuple

from django.contrib import messages
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from grading.services.answer_sheets import enter_sheets
from grading.sheets.checking import Checked, Checker, Typed
from grading.sheets.table import MAX_BYTES, read_sheets, template_rows
from grading.views.answer_sheets import checker_for
from quizzes.access import STAFF, SignedInRequest, find_quiz
from quizzes.tables import UnreadableTable
from quizzes.views.pages import course_page
from quizzes.views.spreadsheets import csv_response, xlsx_response
from quizzes.workbook import Sheet


def template(request: SignedInRequest, quiz_id: int) -> HttpResponseBase:
    quiz, _member = find_quiz(request.user, quiz_id, STAFF)
    return template_response(checker_for(request, quiz), request.GET.get("format", "xlsx"))


def template_response(checker: Checker, file_format: str) -> HttpResponseBase:
    quiz = checker.quiz
    rows = template_rows(checker.students.enrolled, checker.question_count)
    match file_format:
        case "xlsx":
            return xlsx_response(
                f"responses-{quiz.pk}.xlsx",
                Sheet("Responses", rows, (20, 20, 20, 10), frozen=3, is_form=True),
            )
        case "csv":
            return csv_response(f"responses-{quiz.pk}.csv", rows)
    raise Http404


def upload(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, STAFF)
    checker = checker_for(request, quiz)
    if request.method != "POST":
        return course_page(request, member, "paper/upload.html", "quizzes", quiz=quiz)
    is_trial, salt = "sheets" not in request.POST, f"answer sheets {quiz.pk}"
    try:
        typed = (
            typed_in_file(request.FILES.get("file"), checker) if is_trial else _from_preview(request, salt)
        )
    except UnreadableTable as problem:
        return course_page(request, member, "paper/upload.html", "quizzes", quiz=quiz, problem=problem)
    checked = check_all(checker, typed)
    entered = enter_sheets(checker, checked, by=request.user, now=timezone.now(), is_trial=is_trial)
    counts = Counter(
        "new" if each.is_new else "corrected" if each.corrections else "same" for _row, each in entered
    )
    refused = [(each, problems_of(each)) for each in checked if each.problems]
    if not is_trial:
        count = counts["new"] + counts["corrected"]
        messages.success(
            request, ngettext("%d answer sheet was saved.", "%d answer sheets were saved.", count) % count
        )
        if not refused:
            return redirect("paper", quiz.pk)
    return course_page(
        request,
        member,
        "paper/upload.html",
        "quizzes",
        quiz=quiz,
        refused=refused,
        entered=[
            (row, each, sum(not text for text in row.typed.entries)) for row, each in entered if is_trial
        ],
        counts=counts,
        to_save=is_trial and counts["new"] + counts["corrected"],
        signed=is_trial and signing.dumps([astuple(each) for each in typed], salt=salt, compress=True),
    )


def typed_in_file(file: UploadedFile | None, checker: Checker) -> list[Typed]:
    if file is None:
        raise UnreadableTable(_("Choose a file."))
    if (file.size or 0) > MAX_BYTES:
        raise UnreadableTable(
            _("The file has more than %d MB. Split it into smaller files.") % (MAX_BYTES >> 20)
        )
    return read_sheets(file.read(), file.name or "", checker.question_count)


def _from_preview(request: SignedInRequest, salt: str) -> list[Typed]:
    try:
        return [Typed(*fields) for fields in signing.loads(str(request.POST["sheets"]), salt=salt)]
    except signing.BadSignature:
        raise UnreadableTable(_("This preview can no longer be saved. Upload the file again.")) from None


def check_all(checker: Checker, typed: list[Typed]) -> list[Checked]:
    checked = [checker.check(each) for each in typed]
    rows = defaultdict(list)
    for each in checked:
        rows[each.student].append(each.typed.row)
    for each in checked:
        if each.student and len(rows[each.student]) > 1:
            numbers = ", ".join(map(str, rows[each.student][:10]))
            each.problems["student"] = _("This student is in rows %s. Keep one of them.") % numbers
    return checked


def problems_of(checked: Checked) -> list[str]:
    # What was typed beyond the last question is not among them.
    quoted = {number: f" “{text[:40]}”" for number, text in enumerate(checked.typed.entries, 1)}
    return [
        f"Q{where}{quoted.get(where, '')}: {problem}" if isinstance(where, int) else problem
        for where, problem in checked.problems.items()
    ]
