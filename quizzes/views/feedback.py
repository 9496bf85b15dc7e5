"""For small forms that go back to their page with a message."""

from contextlib import AbstractContextManager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from quizzes.refusal import Refusal


class refusals_as_messages(AbstractContextManager[None, bool]):
    def __init__(self, request: HttpRequest) -> None:
        self.request = request

    def __exit__(self, kind: object, problem: BaseException | None, traceback: object) -> bool:
        if isinstance(problem, Refusal):
            messages.error(self.request, str(problem))
        return isinstance(problem, Refusal)


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        problems = (f"{field.label}: {error}" for field in form for error in field.errors)
        raise Refusal(" ".join(problems), status=400)
    return form.cleaned_data
