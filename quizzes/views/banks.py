"""Importing a question bank, and exporting questions."""

from django import forms
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from quizzes import exporting
from quizzes.access import STAFF, SignedInRequest, changing, find, membership
from quizzes.exchange import FORMATS
from quizzes.exchange.bank import Remark, by_reason
from quizzes.models import BankImport, Question
from quizzes.refusal import Refusal
from quizzes.services.banks import add_bank
from quizzes.services.notes import read_upload
from quizzes.views.kind_names import KIND_NAMES
from quizzes.views.pages import course_page, posted
from quizzes.views.questions import SETTABLE, QuestionFilter

# Checking takes as long as writing, so the rest waits until it is asked for.
CHECKED_AT_ONCE = 250


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file, or drop it here"),
        help_text=_("GIFT, Aiken, Moodle XML, or a QTI 1.2 (Canvas) or QTI 2.1 package, up to 50 MB."),
    )
    with_context = forms.BooleanField(
        label=_("Put a passage that stands between questions at the start of each that follows it"),
        required=False,
        initial=True,
    )


class ExportForm(QuestionFilter):
    format = forms.ChoiceField(choices=[(name, each.label) for name, each in FORMATS.items()])
    variants = forms.IntegerField(required=False, min_value=1, max_value=exporting.MAX_VARIANTS)


def imports(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            content = read_upload(file)
        except Refusal as problem:
            form.add_error("file", str(problem))
        else:
            return redirect(
                add_bank(member.course, file.name, content, with_context=form.cleaned_data["with_context"])
            )
    earlier = BankImport.objects.filter(course=course_id).order_by("-pk")[:50]
    return course_page(request, member, "banks/import.html", "questions", form=form, earlier=earlier)


def report(request: SignedInRequest, bank_id: int) -> HttpResponse:
    bank, member = find(request.user, BankImport.objects.all(), bank_id, STAFF)
    own_file, line = f"{bank.name}:", f"{_('line')} "
    groups = by_reason(
        Remark(**each | {"place": each["place"].replace(own_file, line)}) for each in bank.remarks
    )
    label = FORMATS[bank.format].label if bank.format else ""
    return course_page(
        request, member, "banks/report.html", "questions", bank=bank, groups=groups, format=label
    )


def export(request: SignedInRequest, course_id: int) -> HttpResponseBase:
    member = membership(request.user, course_id, STAFF)
    course, form = member.course, ExportForm(request.GET)
    is_valid = form.is_valid()
    wanted = {name: value for name, value in form.cleaned_data.items() if value}
    checked = None
    if is_valid:
        chosen = exporting.Export(course, wanted)
        if "download" in request.GET and (file := chosen.download()):
            return file
        checked = chosen.check(None if request.GET.keys() & {"whole", "download"} else CHECKED_AT_ONCE)
    in_course = Question.objects.visible().filter(course=course_id)
    return course_page(
        request,
        member,
        "banks/export.html",
        "questions",
        wanted=wanted,
        errors=form.errors if "format" in request.GET else {},
        checked=checked,
        checked_at_once=CHECKED_AT_ONCE,
        groups=by_reason(checked.remarks if checked else ()),
        formats=FORMATS.items(),
        topics=Question.objects.visible().topics_in(course),
        quizzes=course.quizzes.order_by("title"),
        kinds=KIND_NAMES.items(),
        statuses=SETTABLE,
        has_calculations=in_course.exclude(calculation="").exists(),
        variants=(exporting.USUAL_VARIANTS, exporting.MAX_VARIANTS),
    )
