"""Answers kept so that a repeated request is carried out once."""

from datetime import datetime, timedelta

from django.utils import timezone

from quizzes.models import Replay

KEPT_FOR = timedelta(hours=24)


def claim_key(key: str, request: str) -> Replay | None:
    """None if the key is new, and now the caller's. It is committed at once, for a repeat to find."""
    forget_old_answers(timezone.now())
    replay, is_new = Replay.objects.get_or_create(key=key, defaults={"request": request})
    return None if is_new else replay


def keep_answer(key: str, status: int, content_type: str, content: bytes) -> None:
    Replay.objects.filter(key=key).update(status=status, content_type=content_type, content=content)


def free_key(key: str) -> None:
    Replay.objects.filter(key=key).delete()


def forget_old_answers(now: datetime) -> None:
    if (old := Replay.objects.filter(made_at__lt=now - KEPT_FOR)).exists():
        old.delete()
