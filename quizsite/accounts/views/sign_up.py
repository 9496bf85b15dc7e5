"""The ways to get an account: an instructor's invitation, a course's join link, and a place on a roster."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizsite.accounts.forms import SignUpForm
from quizsite.accounts.models import LinkPurpose, User, digest
from quizsite.accounts.services.claiming import claim_place, place_of, why_not_theirs
from quizsite.accounts.services.invitations import accept_invitation, open_invitations
from quizsite.accounts.services.inviting import unclaimed
from quizsite.accounts.services.links import find_link
from quizsite.accounts.services.profile import ask_to_confirm
from quizsite.errors import dead_link
from quizzes.join_codes import course_to_join
from quizzes.services.courses import join_by_link
from quizzes.views.links import site_address


@login_not_required
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = open_invitations().filter(digest=digest(secret)).first()
    if found is None:
        return dead_link(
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
    course = course_to_join(request, code)
    if course is None:
        return dead_link(
            request, _("Check that you copied all of it, or ask your instructor for the current one.")
        )
    if course.memberships.filter(user=request.user.pk or 0).exists():
        return redirect(course)
    title = _("Join %s") % course.title
    lead = _("Your instructor will see your name and your scores.")
    if unclaimed(course.pk).exists():
        lead += " " + _(
            "If you were sent a personal invitation, open that instead: it has your student number."
        )
    if page := _admit(request, title, lead, lambda user: join_by_link(course, user)):
        return page
    messages.success(request, _("You have joined the course."))
    return redirect(course)


@login_not_required
def claim(request: HttpRequest, secret: str) -> HttpResponse:
    link = find_link(LinkPurpose.CLAIM_PLACE, secret)
    if link is None or (place := place_of(link)) is None:
        advice = _("If you have used it, sign in. Otherwise ask your instructor for a new one.")
        return dead_link(request, advice)
    title = _("Join %s") % place.course.title
    lead = _("This invitation is for %s. If that is not you, do not use it.") % place.name
    if request.user.is_authenticated and (cause := why_not_theirs(place, request.user)):
        return render(request, "accounts/sign_up.html", {"title": title, "lead": lead, "obstacle": cause})
    initial = {"name": place.listed_name, "email": place.listed_email, "username": place.listed_email.lower()}
    grant = partial(claim_place, link, place)
    if page := _admit(request, title, lead, grant, initial):
        return page
    messages.success(request, _("You have joined the course."))
    return redirect(place.course)


def _admit(
    request: HttpRequest,
    title: str,
    lead: str,
    grant: Callable[[User], None],
    initial: dict[str, str] | None = None,
) -> HttpResponse | None:
    """Grants the link's rights to the signed-in user or a new one. Until then, returns the page that asks."""
    form = None
    if request.user.is_authenticated:
        if request.method == "POST":
            grant(request.user)
            return None
    elif (form := SignUpForm(request.POST or None, initial=initial)).is_valid():
        user = form.new_user()
        try:
            with transaction.atomic():
                user.save()
                grant(user)
        except IntegrityError:
            form.add_error("username", _("This user name has just been taken. If that was you, sign in."))
        else:
            login(request, user, backend="quizsite.accounts.backend.Backend")
            if user.email and not user.is_email_confirmed and ask_to_confirm(user, site_address(request)):
                messages.info(request, _("To confirm your address, open the link sent to %s.") % user.email)
            return None
    return render(request, "accounts/sign_up.html", {"title": title, "lead": lead, "form": form})
