"""Choosing among a course's questions, for the Questions page and for an export."""

from collections.abc import Mapping
from typing import Any

from quizzes.models import Question, Quiz, Report
from quizzes.models.difficulty import in_band
from quizzes.models.question import QuestionQuerySet
from quizzes.services.quizzes import candidates_for


def filtered(course_id: int, quiz: Quiz | None, wanted: Mapping[str, Any]) -> QuestionQuerySet:
    rows = candidates_for(quiz) if quiz else Question.objects.visible().filter(course=course_id)
    rows = rows.with_words(wanted.get("q", ""))
    if "difficulty" in wanted:
        rows = rows.filter(in_band(wanted["difficulty"]))
    if wanted.get("status") == "reported":
        rows = rows.filter(pk__in=Report.objects.values("question"))
    elif wanted.get("status") == "reserved":
        rows = rows.filter(is_reserved=True)
    elif "status" in wanted:
        rows = rows.filter(status=wanted["status"])
    return rows.filter(**{name: wanted[name] for name in ("topic", "kind") if name in wanted})
