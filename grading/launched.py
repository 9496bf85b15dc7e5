"""Which quizzes a browser has lately been sent to by an LMS."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

LIFE = timedelta(hours=4)


def note_launch(request: HttpRequest, quiz_id: int) -> None:
    request.session["launched"] = _current(request) | {str(quiz_id): (timezone.now() + LIFE).timestamp()}


def launched_quizzes(request: HttpRequest) -> set[int]:
    return set(map(int, _current(request)))


def _current(request: HttpRequest) -> dict[str, float]:
    now = timezone.now().timestamp()
    return {quiz: until for quiz, until in request.session.get("launched", {}).items() if until > now}
