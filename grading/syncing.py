"""Reading a course's attempts page by page while they change, without missing one."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Self, TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from grading.models import AttemptQuerySet
from quizzes.refusal import Refusal

Rows = TypeVar("Rows", bound=QuerySet[Any])

# A change has its time before it is committed, and servers' clocks differ. So each sync overlaps the last.
OVERLAP = timedelta(minutes=2)


def changed_since(rows: Rows, since: datetime | None) -> Rows:
    return rows.filter(changed_at__gte=since) if since else rows


@dataclass(frozen=True)
class Place:
    """A cursor. An attempt that changes behind it is later than `complete_until`, so the next sync has it."""

    complete_until: datetime
    quiz: int = 0
    changed_at: datetime | None = None
    attempt: UUID | None = None

    @classmethod
    def first(cls, now: datetime) -> Self:
        return cls(now - OVERLAP)

    @classmethod
    def read(cls, cursor: str) -> Self:
        try:
            until, quiz, changed_at, attempt = map(str, json.loads(urlsafe_b64decode(cursor)))
            return cls(_moment(until), int(quiz), _moment(changed_at), UUID(attempt))
        except (ValueError, TypeError, OverflowError):
            raise Refusal(_("This cursor is not from a page's `next`."), status=404) from None

    def after(self, row: Mapping[str, Any]) -> str:
        parts = [self.complete_until, row["quiz_id"], row["changed_at"], row["id"]]
        return urlsafe_b64encode(json.dumps(parts, default=str).encode()).decode()

    def onward(self, attempts: AttemptQuerySet, quiz_ids: Sequence[int]) -> AttemptQuerySet:
        """In the order of the index, so that nothing has to be sorted."""
        attempts = attempts.filter(quiz__in=[pk for pk in quiz_ids if pk >= self.quiz])
        if self.attempt and self.quiz in quiz_ids:
            passed = Q(changed_at__lt=self.changed_at) | Q(changed_at=self.changed_at, pk__lte=self.attempt)
            attempts = attempts.exclude(passed, quiz=self.quiz)
        return attempts.order_by("quiz_id", "changed_at", "pk")


def _moment(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(UTC)
