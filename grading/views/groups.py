from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from grading.services import groups as services
from quizzes.access import SignedInRequest, changing, find, membership
from quizzes.ids import ids_in, optional_id
from quizzes.models import Course, Group, Role
from quizzes.refusal import Refusal
from quizzes.terms import course_accommodations, terms_for
from quizzes.terms_in_words import terms_in_words
from quizzes.views.pages import course_page, page_of, posted


class GroupForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Name of the group"), max_length=100)


class AssignForm(forms.Form):
    group = optional_id()
    names = forms.CharField(
        label=gettext_lazy("Or paste a list"),
        required=False,
        max_length=200_000,
        help_text=gettext_lazy("User names, student numbers or full names, one to a line."),
        widget=forms.Textarea({"rows": 3}),
    )


def groups(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    course, is_assigning = member.course, "assign" in request.POST
    form = GroupForm(None if is_assigning else posted(request))
    assigning = AssignForm(request.POST if is_assigning else None)
    ticked = set(ids_in(request.POST.getlist("student")))
    if _named(form, course, None) or _assigned(request, assigning, course, ticked):
        return redirect(request.get_full_path())
    students = course.memberships.filter(role=Role.STUDENT).select_related("user", "group")
    if "ungrouped" in request.GET:
        students = students.filter(group=None)
    size = Count("members", filter=Q(members__dropped_at=None, members__role=Role.STUDENT))
    return course_page(
        request,
        member,
        "terms/groups.html",
        "people",
        form=form,
        assigning=assigning,
        ticked=ticked,
        groups=course.groups.annotate(size=size).order_by("title"),
        page=page_of(request, students.order_by("user__name", "user__username"), 300),
    )


def group(request: SignedInRequest, group_id: int) -> HttpResponse:
    found, member = find(request.user, Group.objects.all(), group_id, changing(request))
    course = member.course
    if "delete" in request.POST:
        services.delete_group(found, by=request.user, now=timezone.now())
        messages.success(request, _("The group has been deleted. Its students are still in the course."))
        return redirect("groups", course.pk)
    form = GroupForm(posted(request), initial={"title": found.title})
    if _named(form, course, found):
        messages.success(request, _("The group has been renamed."))
        return redirect("group", found.pk)
    held = course_accommodations(course.pk)
    quizzes = [
        (quiz, terms_in_words(terms_for(quiz, found, held), course)) for quiz in course.quizzes.order_by("pk")
    ]
    students = (
        found.members.filter(role=Role.STUDENT)
        .select_related("user")
        .order_by("user__name", "user__username")
    )
    return course_page(
        request,
        member,
        "terms/group.html",
        "people",
        group=found,
        form=form,
        quizzes=quizzes,
        students=students,
    )


def _named(form: GroupForm, course: Course, group: Group | None) -> bool:
    if form.is_valid():
        try:
            services.name_group(course, form.cleaned_data["title"], group)
        except Refusal as problem:
            form.add_error("title", str(problem))
    return form.is_valid()


def _assigned(request: SignedInRequest, form: AssignForm, course: Course, ticked: set[int]) -> bool:
    if not form.is_valid():
        return False
    group_id = form.cleaned_data["group"]
    group = get_object_or_404(course.groups, pk=group_id) if group_id else None
    try:
        if not (chosen := ticked | services.students_named(course, form.cleaned_data["names"])):
            raise Refusal(_("Tick some students, or paste a list."))
    except Refusal as problem:
        form.add_error(None, str(problem))
        return False
    count = services.assign(course, chosen, group, by=request.user, now=timezone.now())
    messages.success(request, ngettext("%d student moved.", "%d students moved.", count) % count)
    return True
