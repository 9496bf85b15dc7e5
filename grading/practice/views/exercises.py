"""Practising one question at a time."""

from collections.abc import Callable
from datetime import timedelta
from random import Random
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from grading.models import Exercise, Way
from grading.practice.access import find_exercise, find_practice
from grading.practice.paper import view_of
from grading.practice.services.answering import answer_exercise, mark_own, require_allowed
from grading.practice.services.asking import another_like, next_exercise
from grading.practice.services.opening import Practice
from grading.practice.services.own_notes import drop_question
from grading.practice.views.shown import fields_in, practice_page
from grading.views.fields import changed_values, is_blank
from grading.views.review import TextForm
from quizzes.access import SignedInRequest
from quizzes.decimal_mark import decimal_mark
from quizzes.ids import ids_in
from quizzes.kinds.values import Value
from quizzes.refusal import Refusal
from quizzes.services.questions import report_question
from quizzes.views.feedback import cleaned

TALLIED = timedelta(hours=1)


@require_POST
def ask_next(request: SignedInRequest, course_id: int) -> HttpResponse:
    practice = find_practice(request.user, course_id)
    topic = None
    if chosen := request.POST.get("topic"):
        topic = get_object_or_404(practice.course.topics, pk__in=ids_in([chosen]))
    way = request.POST.get("way", Way.DRILL if topic else Way.TODAY)
    if way not in Way.values:
        raise BadRequest
    return go_to(request, practice, lambda: next_exercise(practice, way, topic, Random()))


@require_POST
def another(request: SignedInRequest, exercise_id: UUID) -> HttpResponse:
    exercise, practice = find_exercise(request.user, exercise_id)
    return go_to(request, practice, lambda: another_like(practice, exercise, Random()))


def go_to(request: HttpRequest, practice: Practice, ask: Callable[[], Exercise]) -> HttpResponse:
    """With no redirect, which saves a round trip for each question. Asking again gives the same one."""
    try:
        return _page(request, practice, ask())
    except Refusal as nothing:
        return back_to_overview(request, practice, nothing)


def back_to_overview(request: HttpRequest, practice: Practice, problem: Refusal) -> HttpResponse:
    if not practice.why_paused:
        messages.info(request, str(problem))
    return redirect("practice", practice.course.pk)


def exercise(request: SignedInRequest, exercise_id: UUID) -> HttpResponse:
    exercise, practice = find_exercise(request.user, exercise_id)
    try:
        require_allowed(practice, exercise)
    except Refusal as problem:
        return back_to_overview(request, practice, problem)
    if request.method == "POST":
        _answer(request, practice, exercise)
    if request.method == "POST" or exercise.mock_exam_id:
        return redirect(exercise)
    return _page(request, practice, exercise)


def _page(request: HttpRequest, practice: Practice, exercise: Exercise) -> HttpResponse:
    lately = practice.learner.exercises.filter(answered_at__gt=practice.now - TALLIED, mock_exam=None)
    return practice_page(
        request,
        practice,
        "answered" if exercise.answered_at else "exercise",
        exercise=exercise,
        questions=fields_in(practice, exercise),
        view=view_of(exercise),
        tally=lately.aggregate(answered=Count("credit"), right=Count("pk", filter=Q(credit=1))),
        days_until_due=_days_until_due(practice, exercise) if exercise.answered_at else None,
    )


def _days_until_due(practice: Practice, exercise: Exercise) -> int | None:
    memory = practice.learner.memories.filter(subject=exercise.subject).first()
    return max(0, round((memory.due_at - practice.now) / timedelta(days=1))) if memory else None


def _answer(request: SignedInRequest, practice: Practice, exercise: Exercise) -> None:
    if exercise.answered_at:
        return
    values: list[Value] = [None] * exercise.part_count
    if "give_up" not in request.POST:
        questions = fields_in(practice, exercise)
        changed = dict(changed_values(request.POST, questions))
        values = [changed.get(each["position"], each["value"]) for each in questions]
        if all(map(is_blank, values)):
            messages.info(request, _("Give an answer, or press “I don’t know”."))
            return
    answer_exercise(practice, exercise, values, decimal_mark=decimal_mark(request))


@require_POST
def verdict(request: SignedInRequest, exercise_id: UUID) -> HttpResponse:
    exercise, practice = find_exercise(request.user, exercise_id)
    if request.POST.get("right") not in ("yes", "no"):
        raise BadRequest
    mark_own(practice, exercise, was_right=request.POST["right"] == "yes")
    return redirect(exercise)


@require_POST
def drop(request: SignedInRequest, exercise_id: UUID) -> HttpResponse:
    exercise, practice = find_exercise(request.user, exercise_id)
    drop_question(practice, exercise)
    messages.success(request, _("That question has been dropped, and will not come again."))
    if exercise.mock_exam_id:
        return redirect(exercise)
    return go_to(request, practice, lambda: next_exercise(practice, exercise.way, exercise.topic, Random()))


@require_POST
def report(request: SignedInRequest, exercise_id: UUID) -> HttpResponse:
    exercise, practice = find_exercise(request.user, exercise_id)
    require_allowed(practice, exercise)
    text = cleaned(TextForm(request.POST))["text"]
    if exercise.question_id and practice.member:
        report_question(exercise.question_id, request.user, text)
        messages.success(request, _("Thank you. Your instructor will see your report."))
    return redirect(exercise)
