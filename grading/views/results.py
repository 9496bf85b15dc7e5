"""The results on a published quiz's page."""

from typing import Any

from django.db.models import Avg, Count, Exists, OuterRef, Sum
from django.http import HttpRequest
from django.utils import timezone

from grading.disclosure import shown_to_students
from grading.models import Answer, Outcome, RegradeRequest, Save
from grading.services.outages import offers
from grading.watching import Watch
from quizzes.models import Quiz
from quizzes.services.pools import short_slots
from quizzes.views.pages import page_of

MOST_NAMED = 30


def results(request: HttpRequest, quiz: Quiz) -> dict[str, Any]:
    now = timezone.now()
    watch, shows = Watch(quiz, now), shown_to_students(quiz, now)
    attempts = watch.attempts.select_related("user")
    requests = RegradeRequest.objects.filter(attempt__quiz=quiz, answered_at=None)
    late = Save.objects.filter(attempt=OuterRef("pk"), outcome=Outcome.LATE)
    return {
        "page": page_of(request, attempts.order_by("user__username", "number"), 100),
        "summary": attempts.aggregate(submitted=Count("score"), mean=Avg("score"), waiting=Sum("waiting")),
        "marked_by_hand": Answer.objects.filter(attempt__quiz=quiz, needs_a_person=True).exists(),
        "is_short": short_slots().filter(quiz=quiz).exists(),
        "shows": shows,
        "still_to_sit": 0 if shows.keys else watch.students().count() - watch.students("submitted").count(),
        "was_down": any(offers(quiz)),
        "requests": requests.select_related("attempt__user")[:MOST_NAMED],
        "late": attempts.filter(Exists(late))[:MOST_NAMED],
    }
