"""Events about scores. Call these in the transaction that changes the score."""

from collections.abc import Sequence
from decimal import Decimal

from grading.models import Attempt
from quizzes.models import Event, EventKind, Quiz
from quizzes.prepared import insert


def announce_graded(attempt: Attempt) -> None:
    if not attempt.is_preview:
        insert([Event(kind=EventKind.ATTEMPT_GRADED, course_id=attempt.quiz.course_id, data=_data(attempt))])


def announce_changes(scores_before: Sequence[tuple[Attempt, Decimal | None]], cause: str) -> None:
    """`cause` is "marked", "reopened" or "removed"."""
    changed = [(attempt, before) for attempt, before in scores_before if not attempt.is_preview]
    if not changed:
        return
    quizzes = Quiz.objects.filter(pk__in={attempt.quiz_id for attempt, _before in changed})
    courses = dict(quizzes.values_list("pk", "course"))
    insert(
        [
            Event(
                kind=EventKind.SCORE_CHANGED,
                course_id=courses[attempt.quiz_id],
                data=_data(attempt) | {"before": _text(before), "cause": cause},
            )
            for attempt, before in changed
        ]
    )


def _data(attempt: Attempt) -> dict[str, object]:
    return {
        "attempt": str(attempt.pk),
        "quiz": attempt.quiz_id,
        "user": attempt.user_id,
        "mode": attempt.mode,
        "score": _text(attempt.score),
        "max_score": _text(attempt.max_score),
        "waiting": attempt.waiting,
    }


def _text(score: Decimal | None) -> str | None:
    return None if score is None else f"{score:.4f}"
