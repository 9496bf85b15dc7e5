"""How one numeric question is marked."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from quizzes.access import INSTRUCTORS, SignedInRequest, find
from quizzes.models import Question
from quizzes.refusal import Refusal
from quizzes.services.calculations import set_marking
from quizzes.views.pages import course_page, posted
from quizzes.views.tolerance_fields import ToleranceField


class MarkingForm(forms.Form):
    within = ToleranceField(
        label=_("Also accept answers that are right to"),
        required=False,
        help_text=_("Leave it empty to accept just the rounding that the question asks for."),
    )
    expressions = forms.BooleanField(
        label=_("Students may type their working, such as 20/(20+10)"), required=False
    )


def marking(request: SignedInRequest, question_id: int) -> HttpResponse:
    question, member = find(
        request.user, Question.objects.visible().filter(kind="numeric"), question_id, INSTRUCTORS
    )
    initial = {
        "within": question.content.get("within"),
        "expressions": question.content.get("expressions", True),
    }
    form = MarkingForm(posted(request), initial=initial)
    if question.definition:
        del form.fields["within"]
    if form.is_valid():
        try:
            question = set_marking(question, {"within": None, **form.cleaned_data})
        except Refusal as problem:
            form.add_error(None, str(problem))
        else:
            messages.success(request, _("Saved. Attempts that have started are marked as before."))
            return redirect("marking", question.pk)
    return course_page(request, member, "questions/marking.html", "questions", question=question, form=form)
