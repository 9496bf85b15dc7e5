from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext_lazy as _

from quizsite.accounts.models import DEMO_PREFIX, User


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The user name or the password is wrong."),
    }

    def clean_username(self) -> str:
        # Before the lockout counts it, or each spelling would get tries of its own.
        return User.normalize_username(self.cleaned_data["username"])


class SignUpForm(forms.ModelForm[User]):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=_("At least 8 characters, and not a common one."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )

    class Meta:
        model = User
        fields = ["name", "username"]
        help_texts = {"username": _("You sign in with this. An e-mail address works; spaces do not.")}
        widgets = {
            "name": forms.TextInput({"autocomplete": "name", "autofocus": True}),
            "username": forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
        }

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        if username.startswith(DEMO_PREFIX):
            raise forms.ValidationError(_("Names that start with “demo-” are kept for the demo course."))
        return username

    def new_user(self) -> User:
        self.instance.set_password(self.cleaned_data["password"])
        return self.instance


class InviteForm(forms.Form):
    label = forms.CharField(label=_("Who is it for?"), max_length=150, required=False)
