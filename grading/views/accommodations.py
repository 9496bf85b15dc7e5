"""Who has other terms, and what those come to."""

from dataclasses import fields
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from grading.disclosure import shown_to_students
from grading.models import Attempt
from grading.services.accommodations import Grant, accommodate
from grading.services.starting import why_not_start
from quizzes.access import STAFF, SignedInRequest, changing, find_quiz, membership
from quizzes.ids import ids_in
from quizzes.models import Accommodation, Course, Group, Membership, Quiz, Role
from quizzes.quiz_settings import MAX_ATTEMPTS, MAX_DAYS, MAX_MINUTES
from quizzes.refusal import Refusal
from quizzes.terms import Holdings, course_accommodations, terms_for
from quizzes.terms_in_words import accommodation_in_words, terms_in_words
from quizzes.views.local_time import LocalTimeField
from quizzes.views.pages import course_page, posted


def _amount(label: Any, most: int, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=most, required=False, help_text=help_text)


class GrantForm(forms.Form):
    extra_percent = _amount(_("Extra time in percent"), 1000, _("50 is time and a half."))
    extra_minutes = _amount(_("Extra minutes"), MAX_MINUTES, _("On top of the percentage."))
    extra_attempts = _amount(_("Extra attempts"), MAX_ATTEMPTS)
    extra_days = _amount(_("Extra days"), MAX_DAYS, _("It closes so much later, with no penalty."))

    def __init__(
        self, data: QueryDict | None, course: Course, quiz: Quiz | None, held: Accommodation | None
    ) -> None:
        super().__init__(data, initial={each.name: getattr(held, each.name, None) for each in fields(Grant)})
        if quiz:
            self.fields["opens_at"] = LocalTimeField(course.zone, is_end=False, label=_("Opens"))
            self.fields["closes_at"] = LocalTimeField(course.zone, is_end=True, label=_("Closes"))


def of_course(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    course = member.course
    held = Accommodation.objects.filter(Q(member__in=_students(course)) | Q(group__course=course))
    held = held.select_related("member__user", "group", "quiz").order_by(
        "member__user__username", "group", "quiz"
    )
    rows = [(each.member or each.group, each.quiz, accommodation_in_words(each, course)) for each in held]
    return course_page(request, member, "terms/course.html", "people", rows=rows, **_choices(course))


def of_quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, STAFF)
    course = quiz.course = member.course
    held = course_accommodations(course.pk)
    named = _students(course).filter(
        pk__in=[each.member_id for each in held if each.quiz_id in (None, quiz.pk)]
    )
    holdings = Holdings(held)
    terms = [
        *((each, terms_for(quiz, each, holdings.of(None, each.pk))) for each in course.groups.all()),
        *((each, terms_for(quiz, each, holdings.of(each.pk, each.group_id))) for each in named),
    ]
    return course_page(
        request,
        member,
        "terms/quiz.html",
        "quizzes",
        quiz=quiz,
        usual=terms_in_words(terms_for(quiz, None, ()), course),
        rows=[(who, terms_in_words(its, course)) for who, its in terms],
        **_choices(course),
    )


def accommodation(request: SignedInRequest, course_id: int) -> HttpResponse:
    """Of the student or group, and for the quiz, that the query names."""
    member = membership(request.user, course_id, changing(request))
    course = member.course
    if not request.GET.get("who"):
        return redirect("accommodations", course_id)
    who = _who(course, request.GET["who"])
    quiz_ids = ids_in(request.GET.getlist("quiz"))
    quiz = get_object_or_404(course.quizzes, pk=quiz_ids[0]) if quiz_ids else None
    own = who.accommodations.filter(quiz=quiz).first()
    form = GrantForm(QueryDict() if "remove" in request.POST else posted(request), course, quiz, own)
    if form.is_valid():
        try:
            accommodate(who, quiz, Grant(**form.cleaned_data), by=request.user, now=timezone.now())
        except Refusal as problem:
            form.add_error(None, str(problem))
        else:
            messages.success(request, _("Saved. Attempts under way can gain time by it, and lose none."))
            return redirect(request.get_full_path())
    held = course_accommodations(course_id)
    quizzes = [quiz] if quiz else course.quizzes.order_by("pk")
    return course_page(
        request,
        member,
        "terms/accommodation.html",
        "people",
        who=who,
        quiz=quiz,
        form=form,
        own=own and accommodation_in_words(own, course),
        usual=quiz and terms_in_words(terms_for(quiz, None, ()), course),
        quizzes=[(each, terms_in_words(terms_for(each, who, held), course)) for each in quizzes],
        **(_cautions(quiz, who, held) if quiz and quiz.is_published else {}),
    )


def _cautions(quiz: Quiz, who: Membership | Group, held: list[Accommodation]) -> dict[str, Any]:
    now, attempts = timezone.now(), Attempt.objects.graded().filter(quiz=quiz)
    # Keys that wait for closing go back into hiding for a make-up, but they have been seen.
    found: dict[str, Any] = {
        "keys_are_out": shown_to_students(quiz, now).keys and attempts.submitted().exists()
    }
    if isinstance(who, Membership):
        made = attempts.filter(user=who.user_id).submitted().count()
        found["obstacle"] = why_not_start(quiz, terms_for(quiz, who, held), made, now, is_launched=True)
    return found


def _students(course: Course) -> QuerySet[Membership]:
    students = course.memberships.filter(role=Role.STUDENT)
    return students.select_related("user").order_by("user__name", "user__username")


def _choices(course: Course) -> dict[str, Any]:
    return {
        "students": _students(course).only("course", "student_number", "user__name", "user__username"),
        "groups": course.groups.all(),
        "quizzes": course.quizzes.order_by("pk"),
    }


def _who(course: Course, name: str) -> Membership | Group:
    kind, _dash, number = name.partition("-")
    if kind not in ("student", "group") or not ids_in([number]):
        raise Http404
    if kind == "group":
        return get_object_or_404(course.groups, pk=number)
    return get_object_or_404(_students(course), pk=number)
