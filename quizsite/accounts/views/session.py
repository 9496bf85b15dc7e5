"""Signing in, and changing a password."""

from typing import Any

from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.forms import Form
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from quizsite.accounts.forms import ChangePasswordForm, SignInForm
from quizsite.accounts.models import User


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    extra_context = {"has_owner": lambda: User.objects.filter(is_owner=True).exists()}


class ChangePassword(SuccessMessageMixin[Form], PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = ChangePasswordForm
    success_url = reverse_lazy("home")
    success_message = _("Your password has been changed.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}
