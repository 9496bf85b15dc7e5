"""Watching a quiz while it is sat, and giving time."""

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import ngettext

from grading.disclosure import shown_to_students
from grading.models import Attempt, Outage
from grading.services import outages
from grading.services.timing import MOST_MINUTES_GIVEN, add_time
from grading.watching import Watch
from quizzes.access import SignedInRequest, changing, find_quiz
from quizzes.ids import ids_in
from quizzes.models import Quiz
from quizzes.storable import storable
from quizzes.views.feedback import cleaned, refusals_as_messages
from quizzes.views.pages import course_page, page_of


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=MOST_MINUTES_GIVEN)


def watch(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, changing(request))
    if request.method == "POST":
        with refusals_as_messages(request):
            _give_time(request, quiz)
        return redirect(request.get_full_path())
    watched, state = Watch(quiz, timezone.now()), request.GET.get("state", "")
    students = watched.students(state)
    for word in storable(request.GET.get("q", "")).split()[:5]:
        students = students.filter(Q(user__name__icontains=word) | Q(user__username__icontains=word))
    page = page_of(request, students.order_by("user__name", "user__username"), 100)
    offers = list(outages.offers(quiz))
    return course_page(
        request,
        member,
        "quizzes/watch.html",
        "quizzes",
        quiz=quiz,
        state=state,
        counts=watched.counts(),
        page=page,
        rows=watched.progress(list(page)),
        offers=offers,
        keys_are_out=bool(offers) and shown_to_students(quiz, timezone.now()).keys,
    )


def _give_time(request: SignedInRequest, quiz: Quiz) -> None:
    now = timezone.now()
    if chosen := ids_in(request.POST.getlist("outage")):
        outage = get_object_or_404(Outage, pk=chosen[0])
        if "dismiss" in request.POST:
            outages.settle(quiz, outage)
            return
        count = outages.give_time_back(quiz, outage, by=request.user, now=now)
    else:
        minutes = cleaned(MinutesForm(request.POST))["minutes"]
        count = add_time(Attempt.objects.graded().filter(quiz=quiz), minutes, by=request.user, now=now)
    messages.success(
        request, ngettext("%d student got the time.", "%d students got the time.", count) % count
    )
