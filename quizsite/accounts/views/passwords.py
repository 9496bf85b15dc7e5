"""A forgotten password."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizsite.accounts.forms import ForgottenForm, NewPasswordForm
from quizsite.accounts.services.passwords import find_reset_link, mail_reset_links, reset_password
from quizsite.errors import dead_link
from quizzes.views.links import site_address
from quizzes.views.pages import posted


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request)) if settings.SENDS_MAIL else None
    if form and form.is_valid():
        mail_reset_links(form.cleaned_data["who"], site_address(request))
        messages.success(request, _("If that account has a confirmed address, a link is on its way there."))
        return redirect("forgotten_password")
    return render(request, "accounts/forgotten.html", {"form": form})


@login_not_required
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    if (link := find_reset_link(secret)) is None:
        return dead_link(request, _("It was used, is over a day old, or was withdrawn. Ask for a new one."))
    form = NewPasswordForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form, "username": link.user.username})
    user = reset_password(link, form.cleaned_data["password"])
    login(request, user, backend="quizsite.accounts.backend.Backend")
    messages.success(request, _("Your password has been changed."))
    return redirect("home")
