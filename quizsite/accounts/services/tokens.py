"""API tokens, and accounts for commands."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from quizsite.accounts.models import Token, User, digest
from quizzes.refusal import Refusal

MOST_TOKENS = 100


def users_without_password(usernames: Sequence[str]) -> list[User]:
    new = (User(username=name, password=make_password(None)) for name in usernames)
    User.objects.bulk_create(new, batch_size=1000, ignore_conflicts=True)
    users = User.objects.in_bulk(usernames, field_name="username")
    return [users[name] for name in usernames]


def issue_tokens(users: Sequence[User]) -> list[str]:
    tokens = [_new_secret() for _user in users]
    Token.objects.bulk_create(
        Token(user=user, digest=digest(token)) for user, token in zip(users, tokens, strict=True)
    )
    return tokens


def make_token(
    user: User, name: str, *, course_id: int | None, is_read_only: bool, expires_at: datetime | None
) -> str:
    if user.tokens.count() >= MOST_TOKENS:
        raise Refusal(_("You can have %d tokens. Revoke one first.") % MOST_TOKENS)
    secret = _new_secret()
    user.tokens.create(
        digest=digest(secret),
        name=name,
        course_id=course_id,
        is_read_only=is_read_only,
        expires_at=expires_at,
    )
    return secret


def revoke_token(token: Token) -> None:
    token.delete()


def note_use(token: Token, now: datetime) -> None:
    if token.used_at is None or now - token.used_at > timedelta(hours=1):
        Token.objects.filter(pk=token.pk).update(used_at=now)


def _new_secret() -> str:
    return f"qs_{secrets.token_urlsafe(32)}"
