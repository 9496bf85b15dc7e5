"""Pages that an LMS may show in a frame. They use no cookie, and show nothing of a signed-in user."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from csp.utils import build_policy
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

from quizzes.refusal import Refusal

View = Callable[..., HttpResponse]


def framed_page(
    template: str,
    context: dict[str, Any],
    *,
    status: int = 200,
    inside: Sequence[str] = ("*",),
    posts_to: str = "'self'",
) -> HttpResponse:
    policy = build_policy(replace={"frame-ancestors": list(inside), "form-action": [posts_to]})
    page = render_to_string(f"lms/{template}.html", context)
    return HttpResponse(page, status=status, headers={"Content-Security-Policy": policy})


def from_an_lms(view: View) -> View:
    """Whatever such a view believes is signed, or is a secret in the request itself."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            return framed_page("refused", {"message": str(refusal)}, status=refusal.status)

    return csrf_exempt(login_not_required(xframe_options_exempt(answer)))
