"""A user's own name and e-mail address."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizsite.accounts.forms import AccountForm
from quizsite.accounts.models import LinkPurpose
from quizsite.accounts.services.links import find_link
from quizsite.accounts.services.profile import ask_to_confirm, change_profile, confirm_email
from quizsite.errors import dead_link
from quizzes.access import SignedInRequest
from quizzes.views.links import site_address
from quizzes.views.pages import posted


def account(request: SignedInRequest) -> HttpResponse:
    if "confirm" in request.POST:
        _send_confirmation(request)
        return redirect("account")
    form = AccountForm(request, posted(request))
    if form.is_valid():
        change_profile(request.user, form.cleaned_data["name"], form.cleaned_data["email"])
        messages.success(request, _("Your account has been saved."))
        if "email" in form.changed_data:
            _send_confirmation(request)
        return redirect("account")
    numbered = request.user.memberships.exclude(student_number="").select_related("course")
    context = {"form": form, "sends_mail": settings.SENDS_MAIL, "numbered": numbered}
    return render(request, "accounts/account.html", context)


def _send_confirmation(request: SignedInRequest) -> None:
    user = request.user
    if not settings.SENDS_MAIL or not user.email or user.is_email_confirmed:
        return
    if ask_to_confirm(user, site_address(request)):
        messages.info(request, _("To confirm your address, open the link sent to %s.") % user.email)
    else:
        messages.warning(request, _("Several mails have been sent already. Ask again in an hour."))


def confirm(request: SignedInRequest, secret: str) -> HttpResponse:
    """Takes both the mailbox and the account, so that nobody confirms an address for a stranger."""
    link = find_link(LinkPurpose.CONFIRM_EMAIL, secret)
    if link is None or link.user != request.user:
        return dead_link(request, _("It was used, is too old, or is for another account than this one."))
    if request.method != "POST":
        return render(request, "accounts/confirm_email.html", {"email": link.mailed_to})
    confirm_email(link)
    messages.success(request, _("Your address is confirmed."))
    return redirect("account")
