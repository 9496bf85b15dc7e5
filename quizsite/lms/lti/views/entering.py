from django.contrib import auth
from django.http import HttpRequest

from quizsite.accounts.models import User


def sign_in(request: HttpRequest, user: User) -> None:
    # Signing in again would change the CSRF token under an exam that is open in another tab.
    if request.user.pk != user.pk:
        auth.login(request, user, backend="quizsite.accounts.backend.Backend")
        # Signing out of the LMS cannot end it, so closing the browser does.
        request.session.set_expiry(0)
