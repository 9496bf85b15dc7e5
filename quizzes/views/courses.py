from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.models import Course
from quizzes.services.courses import create_course, rename_course
from quizzes.views.pages import course_page, posted


class CourseForm(forms.ModelForm[Course]):
    class Meta:
        model = Course
        fields = ["title"]
        widgets = {"title": forms.TextInput({"autofocus": True})}


def new_course(request: SignedInRequest) -> HttpResponse:
    form = CourseForm(posted(request))
    if form.is_valid():
        return redirect("notes", create_course(request.user, form.cleaned_data["title"]).pk)
    return render(request, "courses/new.html", {"form": form})


def rename(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    form = CourseForm(posted(request), initial={"title": member.course.title})
    if form.is_valid():
        rename_course(member.course, form.cleaned_data["title"])
        messages.success(request, _("The course has been renamed."))
        return redirect(member.course)
    return course_page(request, member, "courses/rename.html", "quizzes", form=form)
