"""Everything about a quiz but its questions, and the presets for each purpose."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from quizzes.models import Counts, Purpose, Quiz, When

MAX_MINUTES = 7 * 24 * 60
MAX_ATTEMPTS = 100
MAX_DAYS = 365

PRESETS: dict[str, dict[str, Any]] = {
    purpose: {
        "minutes": minutes,
        "attempts_allowed": attempts,
        "counts": Counts.BEST,
        "scores_shown": When.SUBMITTED,
        "keys_shown": keys,
        "solutions_shown": keys,
    }
    for purpose, minutes, attempts, keys in (
        (Purpose.PRACTICE, None, None, When.SUBMITTED),
        (Purpose.HOMEWORK, None, 3, When.CLOSED),
        # Make-ups are granted after closing, so closing is too early for an exam's keys.
        (Purpose.EXAM, 60, 1, When.RELEASED),
    )
}


@dataclass(frozen=True)
class QuizSettings:
    title: str
    purpose: str = Purpose.EXAM
    opens_at: datetime | None = None
    closes_at: datetime | None = None
    late_days: int = 0
    late_penalty: int = 0
    minutes: int | None = None
    attempts_allowed: int | None = 1
    counts: str = Counts.BEST
    access_code: str = ""
    one_at_a_time: bool = False
    scores_shown: str = When.SUBMITTED
    keys_shown: str = When.RELEASED
    solutions_shown: str = When.RELEASED
    allows_expressions: bool = True

    @classmethod
    def preset(cls, title: str, purpose: str, **changes: Any) -> "QuizSettings":
        return cls(title=title, purpose=purpose, **PRESETS[purpose] | changes)

    @classmethod
    def of(cls, quiz: Quiz) -> "QuizSettings":
        return cls(**{field.name: getattr(quiz, field.name) for field in fields(cls)})

    def problems(self) -> dict[str, str]:
        """Settings that contradict each other, by the one to mend."""
        found = {}
        if self.opens_at and self.closes_at and self.closes_at <= self.opens_at:
            found["closes_at"] = _("It must close after it opens.")
        if self.late_days and not self.closes_at:
            found["late_days"] = _("Work is late only after a closing time. Set one, or leave this empty.")
        if self.late_penalty and not self.late_days:
            found["late_penalty"] = _("A penalty needs days on which late work is taken.")
        return found
