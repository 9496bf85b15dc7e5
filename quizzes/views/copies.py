"""Copying a quiz, or a course to next term."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Min, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext_lazy as _

from quizzes.access import INSTRUCTORS, SignedInRequest, find_quiz, membership
from quizzes.models import Course, JobKind, JobState, Quiz, Role
from quizzes.refusal import Refusal
from quizzes.services.copying.course import start_copy
from quizzes.services.copying.quiz import copy_quiz
from quizzes.views.local_time import YEARS
from quizzes.views.pages import course_page, posted


class CopyForm(forms.Form):
    title = forms.CharField(label=_("Title of the copy"), max_length=200)

    def __init__(
        self, data: QueryDict | None, title: str, course: Course, quizzes: QuerySet[Quiz], *, weeks: int
    ) -> None:
        super().__init__(data, initial={"title": (_("%s (copy)") % title)[:200]})
        first = quizzes.aggregate(first=Min(Coalesce("opens_at", "closes_at")))["first"]
        self.first: date | None = first and first.astimezone(course.zone).date()
        if self.first:
            self.fields["starts_on"] = forms.DateField(
                label=_("The first date, %s, becomes") % format_date(self.first, "D j M Y"),
                help_text=_("Every other date moves by as many days, and keeps its time of day."),
                initial=self.first + timedelta(weeks=weeks),
                widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
            )

    def clean_starts_on(self) -> Any:
        if self.cleaned_data["starts_on"].year not in YEARS:
            raise forms.ValidationError(_("Check the year."))
        return self.cleaned_data["starts_on"]

    @property
    def days(self) -> int:
        return (self.cleaned_data["starts_on"] - self.first).days if self.first else 0


def quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    original, member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    form = CopyForm(posted(request), original.title, member.course, Quiz.objects.filter(pk=quiz_id), weeks=1)
    taught = request.user.memberships.filter(role=Role.INSTRUCTOR).select_related("course").order_by("course")
    courses = {str(each.course_id): each.course for each in taught}
    form.fields["course"] = forms.ChoiceField(
        label=_("In the course"),
        choices=[(pk, each.title) for pk, each in courses.items()],
        initial=member.course_id,
    )
    if form.is_valid():
        copy = copy_quiz(
            original, courses[form.cleaned_data["course"]], form.cleaned_data["title"], form.days
        )
        messages.success(request, _("This is the copy. It is a draft until you publish it."))
        return redirect(copy)
    return course_page(request, member, "quizzes/copy.html", "quizzes", form=form, quiz=original)


def course(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    original = member.course
    form = CopyForm(posted(request), original.title, original, original.quizzes.all(), weeks=52)
    if form.is_valid():
        try:
            start_copy(original, request.user, form.cleaned_data["title"], form.days)
        except Refusal as problem:
            form.add_error(None, str(problem))
        else:
            return redirect("copy_course", course_id)
    job = (
        original.jobs.filter(kind=JobKind.COPY_COURSE, arguments__user_id=request.user.pk)
        .order_by("pk")
        .last()
    )
    is_done = job and job.state == JobState.DONE
    copy = Course.objects.filter(pk=job.arguments["copy_id"]).first() if job and is_done else None
    return course_page(request, member, "courses/copy.html", "quizzes", form=form, job=job, copy=copy)
