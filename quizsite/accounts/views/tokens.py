"""Making and revoking one's API tokens."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from quizsite.accounts.services.tokens import make_token, revoke_token
from quizzes.access import SignedInRequest, course_ids
from quizzes.models import Course
from quizzes.views.links import site_address
from quizzes.views.pages import posted


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=100)
    course = forms.TypedChoiceField(label=_("Course"), coerce=int, empty_value=None, required=False)
    days = forms.TypedChoiceField(
        label=_("Expires"),
        coerce=int,
        initial=90,
        choices=[
            (1, _("In a day")),
            (7, _("In a week")),
            (30, _("In 30 days")),
            (90, _("In 90 days")),
            (365, _("In a year")),
            (0, _("Never")),
        ],
    )
    is_read_only = forms.BooleanField(label=_("It can only read, and changes nothing"), required=False)

    def __init__(self, data: Any, courses: dict[int, str]) -> None:
        super().__init__(data)
        self.fields["course"].choices = [("", _("All your courses")), *courses.items()]  # type: ignore[attr-defined]


def tokens(request: SignedInRequest) -> HttpResponse:
    own = Course.objects.filter(pk__in=course_ids(request.user))
    courses = dict(own.order_by("-pk").values_list("pk", "title"))
    form, secret = TokenForm(posted(request), courses), ""
    if form.is_valid():
        asked = form.cleaned_data
        secret = make_token(
            request.user,
            asked["name"],
            course_id=asked["course"],
            is_read_only=asked["is_read_only"],
            expires_at=timezone.now() + timedelta(days=asked["days"]) if asked["days"] else None,
        )
        form = TokenForm(None, courses)
    held = [(each, courses.get(each.course_id or 0)) for each in request.user.tokens.order_by("-pk")]
    context = {"form": form, "secret": secret, "tokens": held, "site": site_address(request)}
    return render(request, "accounts/tokens.html", context)


@require_POST
def revoke(request: SignedInRequest, token_id: int) -> HttpResponse:
    revoke_token(get_object_or_404(request.user.tokens, pk=token_id))
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")
