from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.models import Course
from quizzes.services.courses import create_course, edit_course
from quizzes.views.local_time import zone_choices
from quizzes.views.pages import course_page, posted


class CourseForm(forms.ModelForm[Course]):
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=zone_choices,
        required=False,
        help_text=gettext_lazy("You type the dates of quizzes in it. Students see them in their own."),
    )

    class Meta:
        model = Course
        fields = ["title"]
        widgets = {"title": forms.TextInput({"autofocus": True})}


def new_course(request: SignedInRequest) -> HttpResponse:
    form = CourseForm(posted(request))
    if form.is_valid():
        title, zone = form.cleaned_data["title"], form.cleaned_data["time_zone"] or "UTC"
        return redirect("notes", create_course(request.user, title, time_zone=zone).pk)
    form.fields["time_zone"].widget.attrs["data-own-zone"] = not form.is_bound
    return render(request, "courses/new.html", {"form": form})


def settings(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    course = member.course
    form = CourseForm(posted(request), initial={"title": course.title, "time_zone": course.time_zone})
    if form.is_valid():
        zone = form.cleaned_data["time_zone"] or course.time_zone
        edit_course(course, form.cleaned_data["title"], zone)
        messages.success(request, _("The course's settings have been saved."))
        if zone != course.time_zone and course.quizzes.exclude(opens_at=None, closes_at=None).exists():
            messages.warning(
                request, _("Quizzes open and close at the same moments as before. Check their dates.")
            )
        return redirect(course)
    return course_page(request, member, "courses/settings.html", "quizzes", form=form)
