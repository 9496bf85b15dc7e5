from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from grading.access import own_attempts
from grading.services.starting import start_attempt
from grading.services.submitting import submit_overdue
from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.models import Quiz, QuizState, Role
from quizzes.quiz_settings import QuizSettings
from quizzes.refusal import Refusal
from quizzes.services.starter_course import add_starter_course
from quizzes.views.next_steps import next_steps


def home(request: SignedInRequest) -> HttpResponse:
    members = list(request.user.memberships.select_related("course").order_by("-pk"))
    attempts = own_attempts(request.user).graded()
    submit_overdue(attempts, now=timezone.now())
    own_course = next(
        (each.course for each in members if each.is_instructor and not each.course.is_starter), None
    )
    steps = next_steps(own_course) if request.user.can_teach else None
    context = {
        "members": members,
        "steps": steps,
        "attempts": attempts.select_related("quiz__course").order_by("-started_at")[:10],
        "to_do": Quiz.objects.filter(
            state=QuizState.OPEN, course__in=[each.course_id for each in members if not each.is_staff]
        )
        .exclude(pk__in=attempts.values("quiz"))
        .select_related("course"),
    }
    return render(request, "home.html", context)


@require_POST
def try_sample(request: SignedInRequest) -> HttpResponse:
    if not request.user.can_teach:
        raise Refusal(_("The sample course is for instructors."), status=403)
    quiz = Quiz.objects.filter(
        state=QuizState.OPEN,
        course__is_starter=True,
        course__memberships__user=request.user,
        course__memberships__role=Role.INSTRUCTOR,
    ).first()
    if quiz is None:
        settings = QuizSettings.preset(_("Sample quiz"), "practice")
        quiz = add_starter_course(
            request.user, _("Sample course: machine learning"), settings, choice=3, numeric=2
        )
    member = membership(request.user, quiz.course_id, INSTRUCTORS)
    return redirect(start_attempt(quiz, member, now=timezone.now()))
