from random import Random

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from grading.access import own_attempts
from grading.agenda import agenda
from grading.disclosure import shown_of_each
from grading.models import Learner, Way
from grading.practice.access import find_practice
from grading.practice.services.asking import next_exercise
from grading.practice.services.opening import open_practice
from grading.practice.summary import Summary
from grading.practice.views.exercises import go_to
from grading.services.starting import start_attempt
from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.models import Course, Quiz, QuizState, Role
from quizzes.quiz_settings import QuizSettings
from quizzes.refusal import Refusal
from quizzes.services.starter_course import add_starter_course
from quizzes.views.next_steps import next_steps

ATTEMPTS_SHOWN = 10


def home(request: SignedInRequest) -> HttpResponse:
    user, now = request.user, timezone.now()
    members = list(user.memberships.select_related("course").order_by("-pk"))
    own_course = next(
        (each.course for each in members if each.is_instructor and not each.course.is_starter), None
    )
    # This also grades the attempts whose time is up.
    to_do = agenda([each for each in members if not each.is_staff], now)
    recent = own_attempts(user).graded().select_related("quiz__course").order_by("-started_at")
    attempts = list(recent[:ATTEMPTS_SHOWN])
    shown = shown_of_each((each.quiz for each in attempts), now)
    practised = set(Learner.objects.filter(user=user).exclude(memories=None).values_list("course", flat=True))
    practices = [
        open_practice(user, each.course, each, now)
        for each in members
        if not each.is_staff or each.course_id in practised
    ]
    own_notes = [open_practice(user, each, None, now) for each in Course.objects.filter(private_to=user)]
    context = {
        "members": members,
        "steps": next_steps(own_course) if user.can_teach else None,
        "to_do": to_do,
        "attempts": [(each, not shown[each.quiz_id].score) for each in attempts],
        "summaries": [Summary(each) for each in practices + own_notes],
        "has_own_notes": bool(own_notes),
    }
    return render(request, "home.html", context)


@require_POST
def try_sample(request: SignedInRequest) -> HttpResponse:
    quiz = _sample_quiz(request)
    member = membership(request.user, quiz.course_id, INSTRUCTORS)
    return redirect(start_attempt(quiz, member, now=timezone.now()))


@require_POST
def practise_sample(request: SignedInRequest) -> HttpResponse:
    practice = find_practice(request.user, _sample_quiz(request).course_id)
    return go_to(request, practice, lambda: next_exercise(practice, Way.TODAY, None, Random()))


def _sample_quiz(request: SignedInRequest) -> Quiz:
    if not request.user.can_teach:
        raise Refusal(_("The sample course is for instructors."), status=403)
    quiz = Quiz.objects.filter(
        state=QuizState.OPEN,
        course__is_starter=True,
        course__memberships__user=request.user,
        course__memberships__role=Role.INSTRUCTOR,
    ).first()
    if quiz:
        return quiz
    settings = QuizSettings.preset(_("Sample quiz"), "practice")
    return add_starter_course(
        request.user, _("Sample course: machine learning"), settings, choice=3, numeric=2
    )
