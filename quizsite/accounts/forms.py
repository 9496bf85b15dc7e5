from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from quizsite.accounts.models import DEMO_PREFIX, LMS_PREFIX, User
from quizsite.accounts.roster.entries import Entry
from quizzes.access import SignedInRequest
from quizzes.models.course import STAND_IN_PREFIX


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The user name or the password is wrong."),
    }

    def clean_username(self) -> str:
        # Before the lockout counts it, or each spelling would get tries of its own.
        return User.normalize_username(self.cleaned_data["username"])


def _is_own_password(request: HttpRequest, password: str) -> bool:
    """As signing in checks it, so that guesses at a computer left signed in are counted too."""
    return authenticate(request, username=request.user.get_username(), password=password) is not None


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_old_password(self) -> str:
        if not _is_own_password(self.request, password := self.cleaned_data["old_password"]):
            raise forms.ValidationError(self.error_messages["password_incorrect"])
        return str(password)


def _new_password(label: StrOrPromise) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        help_text=_("At least 8 characters, and not a common one."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )


class SignUpForm(forms.ModelForm[User]):
    password = _new_password(_("Password"))

    class Meta:
        model = User
        fields = ["name", "email", "username"]
        help_texts = {
            "email": _("Optional. It lets you back in if you forget how to sign in."),
            "username": _("You sign in with this. An e-mail address works; spaces do not."),
        }
        widgets = {
            "name": forms.TextInput({"autocomplete": "name", "autofocus": True}),
            "username": forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        if username.startswith(DEMO_PREFIX):
            raise forms.ValidationError(_("Names that start with “demo-” are kept for the demo course."))
        if username.startswith(STAND_IN_PREFIX):
            raise forms.ValidationError(_("Names that start with “roster-” are kept for rosters."))
        if username.startswith(LMS_PREFIX):
            raise forms.ValidationError(_("Names that start with “lms-” are kept for users of an LMS."))
        return username

    def new_user(self) -> User:
        self.instance.set_password(self.cleaned_data["password"])
        return self.instance


class ForgottenForm(forms.Form):
    who = forms.CharField(
        label=_("User name or e-mail address"),
        max_length=254,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )


class NewPasswordForm(forms.Form):
    password = _new_password(_("New password"))


class AccountForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=150, required=False, widget=forms.TextInput({"autocomplete": "name"})
    )
    email = forms.EmailField(
        label=_("E-mail address"),
        max_length=254,
        required=False,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        required=False,
        help_text=_("Needed only to change the address."),
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: SignedInRequest, data: Any) -> None:
        super().__init__(data, initial={"name": request.user.name, "email": request.user.email})
        self.request = request

    def clean_password(self) -> None:
        # Whoever sets the address can reset the password, so a computer left signed in is not enough.
        is_needed = "email" in self.changed_data and "email" in self.cleaned_data
        if is_needed and not _is_own_password(self.request, self.cleaned_data["password"]):
            raise forms.ValidationError(_("Type your present password to change the address."))


class ListingForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=150)
    number = forms.CharField(label=_("Student number"), max_length=64, required=False)
    email = forms.EmailField(
        label=_("E-mail address"), max_length=254, required=False, help_text=_("For their invitation.")
    )

    def entry(self) -> Entry:
        return Entry(0, **self.cleaned_data)


class InviteForm(forms.Form):
    label = forms.CharField(label=_("Who is it for?"), max_length=150, required=False)
