"""The two ways to get an account: an invitation, and a course's join link."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizsite.accounts.forms import SignUpForm
from quizsite.accounts.models import User, digest
from quizsite.accounts.services import accept_invitation, open_invitations
from quizsite.errors import error_response
from quizzes.models import Course
from quizzes.services.courses import join_by_link


@login_not_required
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = open_invitations().filter(digest=digest(secret)).first()
    if found is None:
        return _dead_link(
            request, _("It was used, withdrawn, or is over a week old. Sign in, or ask for a new one.")
        )
    if found.makes_owner:
        title, lead = (
            _("Welcome to Quizsite"),
            _("Create the owner's account. The owner teaches, and invites others."),
        )
    else:
        title, lead = _("Teach with Quizsite"), _("You have been invited to this site as an instructor.")
    return _admit(request, title, lead, lambda user: accept_invitation(found, user)) or redirect("home")


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    course = Course.objects.filter(join_code=code, joins_by_link=True).first()
    if course is None:
        return _dead_link(
            request, _("Check that you copied all of it, or ask your instructor for the current one.")
        )
    if course.memberships.filter(user=request.user.pk or 0).exists():
        return redirect(course)
    title = _("Join %s") % course.title
    lead = _("Your instructor will see your name and your scores.")
    if page := _admit(request, title, lead, lambda user: join_by_link(course, user)):
        return page
    messages.success(request, _("You have joined the course."))
    return redirect(course)


def _admit(request: HttpRequest, title: str, lead: str, grant: Callable[[User], None]) -> HttpResponse | None:
    """Grants the link's rights to the signed-in user or a new one. Until then, returns the page that asks."""
    form = None
    if request.user.is_authenticated:
        if request.method == "POST":
            grant(request.user)
            return None
    elif (form := SignUpForm(request.POST or None)).is_valid():
        user = form.new_user()
        try:
            with transaction.atomic():
                user.save()
                grant(user)
        except IntegrityError:
            form.add_error("username", _("This user name has just been taken. If that was you, sign in."))
        else:
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            return None
    return render(request, "accounts/sign_up.html", {"title": title, "lead": lead, "form": form})


def _dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    return error_response(request, 404, _("This link no longer works"), advice)
