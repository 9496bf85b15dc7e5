"""Writing a calculation as formulas, with a live preview."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from quizzes.access import INSTRUCTORS, SignedInRequest, find, membership
from quizzes.calculations.own.calculation import Faulty
from quizzes.kinds.arithmetic import FUNCTIONS
from quizzes.models import Membership, Question, Topic
from quizzes.models.question import Form
from quizzes.services.calculations import save_own_calculation, try_definition
from quizzes.views.pages import LinesField, course_page, posted
from quizzes.views.tolerance_fields import ToleranceField

# Nothing has changed yet, so the page need not wait for the full trial.
DRAWS_ON_OPENING = 50

EXAMPLE = {
    "title": _("Kinetic energy"),
    "topic": _("Mechanics"),
    "variables": "m = 3 to 40\nv = 1.5 to 9.5 step 0.5",
    "conditions": "m * v < 300",
    "stem": _("A trolley of mass {{m}} kg rolls at {{v}} m/s. What is its kinetic energy, in joules?"),
    "formula": "m * v^2 / 2",
    "within": {"rule": "significant_figures", "amount": "3"},
    "mistakes": _("m * v^2: The half is missing.\nm * v / 2: The speed has to be squared."),
    "solution": r"$E = \frac{1}{2} m v^2 = \frac{1}{2} \times {{m}} \times {{v}}^2 = {{answer}}$ J",
}


def _lines(
    label: str | Promise, rows: int, hint: str | Promise, *, required: bool = True, code: bool = True
) -> LinesField:
    widget = forms.Textarea({"rows": rows, **({"class": "code", "spellcheck": "false"} if code else {})})
    return LinesField(label=label, max_length=5000, required=required, widget=widget, help_text=hint)  # type: ignore[arg-type]


class DefinitionForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)
    topic = forms.CharField(
        label=_("Topic"), max_length=Topic.TITLE_LENGTH, widget=forms.TextInput({"list": "topics"})
    )
    variables = _lines(
        _("Variables"),
        3,
        _("One a line: a range “m = 1 to 20 step 0.5”, a list “g = 9.8, 10”, or a formula “w = m * g”."),
    )
    conditions = _lines(
        _("Conditions"), 1, _("Optional, one a line. Draws that fail one are not used."), required=False
    )
    stem = _lines(
        _("Question"), 3, _("Put each number in double braces. Mathematics goes between $ signs."), code=False
    )
    formula = forms.CharField(
        label=_("Formula for the answer"), widget=forms.TextInput({"class": "code", "spellcheck": "false"})
    )
    within = ToleranceField(label=_("Answers must be right to"))
    proportion = forms.BooleanField(
        label=_("The answer is a proportion, so 25 and 25% both mean 0.25"), required=False
    )
    mistakes = _lines(
        _("Mistakes"),
        3,
        _("Optional, one a line: a wrong formula, a colon, and what to tell the student."),
        required=False,
    )
    solution = _lines(
        _("Worked solution"),
        3,
        _("Optional. Double braces can hold any formula, or the word answer."),
        required=False,
        code=False,
    )


def new(request: SignedInRequest, course_id: int) -> HttpResponse:
    return _editor(request, membership(request.user, course_id, INSTRUCTORS), None)


def edit(request: SignedInRequest, question_id: int) -> HttpResponse:
    question, member = find(
        request.user, Question.objects.current().filter(form=Form.OWN), question_id, INSTRUCTORS
    )
    return _editor(request, member, question)


def _editor(request: SignedInRequest, member: Membership, question: Question | None) -> HttpResponse:
    initial = (
        question.definition
        if question
        else {name: text if name == "within" else str(text) for name, text in EXAMPLE.items()}
    )
    form = DefinitionForm(posted(request), initial=initial)
    trial = None
    try:
        if not form.is_bound:
            trial = try_definition(initial, draws=DRAWS_ON_OPENING)
        elif form.is_valid() and "save" in request.POST:
            saved = save_own_calculation(member.course, form.cleaned_data, question)
            messages.success(request, _("“%s” is in the course's bank.") % form.cleaned_data["title"])
            return redirect("edit_calculation", saved.pk)
        elif form.is_valid():
            trial = try_definition(form.cleaned_data)
    except Faulty as fault:
        if form.is_bound:
            form.add_error(fault.field, str(fault))
    preview = {"form": form, "trial": trial, "content": trial and trial.sample.to_json()}
    if "HX-Request" in request.headers:
        return render(request, "calculations/preview.html", preview)
    topics = member.course.topics.values_list("title", flat=True)
    return course_page(
        request,
        member,
        "calculations/editor.html",
        "calculations",
        question=question,
        topics=topics,
        functions=FUNCTIONS,
        **preview,
    )
