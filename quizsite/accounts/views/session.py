"""Signing in, and changing a password."""

from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.forms import Form
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from quizsite.accounts.forms import SignInForm
from quizsite.accounts.models import User


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    extra_context = {"has_owner": lambda: User.objects.filter(is_owner=True).exists()}


class ChangePassword(SuccessMessageMixin[Form], PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = _("Your password has been changed.")
