"""What a quiz's page says about its questions."""

from typing import Any

from django.utils import timezone

from quizzes.exposure import exposure
from quizzes.models import Purpose, Quiz, Status
from quizzes.outline import Outline
from quizzes.services.capacity import Capacity


def readiness(quiz: Quiz) -> dict[str, Any]:
    capacity = Capacity.of(quiz)
    found: dict[str, Any] = {"outline": Outline(capacity.slots)}
    if quiz.is_draft:
        drawable = capacity.candidates.all(capacity.without_public)
        needs_drafts = bool(Capacity.of(quiz, approved_only=True).shortfalls)
        found |= {
            "shortfalls": capacity.shortfalls.values() if needs_drafts else (),
            "has_closed": quiz.closes_at and quiz.closes_at <= timezone.now(),
            "draft_count": drawable.filter(status=Status.DRAFT).count(),
            "needs_drafts": needs_drafts,
        }
    if quiz.purpose != Purpose.PRACTICE and (quiz.is_draft or (quiz.is_published and not quiz.keys_released)):
        found["exposure"] = exposure(quiz.course_id, capacity, quiz)
    return found
