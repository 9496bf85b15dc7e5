"""A quiz on paper: its printings and their files, and the answer sheets that came back."""

from django import forms
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from grading.models import AnswerSheet, PaperSize, PrintedFile, PrintedVersion, Printing
from grading.services.printing import has_outdated_key, order_printing, typeset_again
from grading.sheets.students import Students
from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, changing, find_quiz
from quizzes.exchange.pdf.exam import MAX_VERSIONS
from quizzes.models import Membership, Quiz, QuizState
from quizzes.views.pages import course_page, page_of, posted

USUAL_COUNT = 4


class PrintForm(forms.Form):
    count = forms.IntegerField(
        label=_("Versions"),
        min_value=1,
        max_value=MAX_VERSIONS,
        initial=USUAL_COUNT,
        help_text=_("A few to photocopy, or one for each student."),
    )
    paper = forms.ChoiceField(label=_("Paper"), choices=PaperSize.choices)
    two_sided = forms.BooleanField(
        label=_("For printing on both sides"),
        required=False,
        initial=True,
        help_text=_("Adds blank pages, so that each version and each answer sheet begins a new leaf."),
    )


def paper(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, changing(request))
    latest = Printing.objects.filter(quiz__course=quiz.course_id).order_by("pk").last()
    initial = {"paper": latest.paper, "two_sided": latest.two_sided} if latest else {}
    form = PrintForm(posted(request), initial=initial)
    if form.is_valid():
        order_printing(quiz, **form.cleaned_data)
        return redirect("paper", quiz.pk)
    return _page(request, quiz, member, form)


def _page(request: SignedInRequest, quiz: Quiz, member: Membership, form: PrintForm) -> HttpResponse:
    printings = list(
        quiz.printings.select_related("job")
        .prefetch_related(
            Prefetch("files", PrintedFile.objects.defer("content")),
            Prefetch("versions", PrintedVersion.objects.defer("questions")),
        )
        .order_by("-pk")
    )
    sheets = (
        AnswerSheet.objects.filter(version__quiz=quiz)
        .select_related("attempt", "version", "changed_by")
        .defer("entries", "version__questions")
        .order_by("-changed_at")
    )
    students = Students(quiz.course_id)
    by_user = {student.user_id: student for student in students.all}
    entered = set(sheets.exclude(attempt=None).values_list("attempt__user", flat=True))
    page = page_of(request, sheets, 100)
    return course_page(
        request,
        member,
        "paper/paper.html",
        "quizzes",
        quiz=quiz,
        form=form,
        printings=[(each, has_outdated_key(each)) for each in printings],
        is_busy=any(each.is_busy for each in printings),
        has_files=any(each.files.all() for each in printings),
        is_open_online=quiz.state == QuizState.OPEN and not quiz.access_code,
        page=page,
        sheets=[(sheet, sheet.attempt and by_user.get(sheet.attempt.user_id)) for sheet in page],
        entered_count=len(entered),
        without_sheet=[student for student in students.enrolled if student.user_id not in entered],
    )


def printed_file(request: SignedInRequest, quiz_id: int, printing_id: int, kind: str) -> HttpResponse:
    return file_response(find_quiz(request.user, quiz_id, STAFF)[0], printing_id, kind)


def file_response(quiz: Quiz, printing_id: int, kind: str) -> HttpResponse:
    file = get_object_or_404(PrintedFile, printing=printing_id, printing__quiz=quiz, kind=kind)
    number = quiz.printings.filter(pk__lte=printing_id).count()
    name = f"{slugify(quiz.title, allow_unicode=True)[:60] or 'quiz'}-{number}-{file.kind}.pdf"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(bytes(file.content), content_type="application/pdf", headers=headers)


@require_POST
def again(request: SignedInRequest, quiz_id: int, printing_id: int) -> HttpResponse:
    quiz, _member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    typeset_again(get_object_or_404(quiz.printings.all(), pk=printing_id))
    return redirect("paper", quiz.pk)
