"""Accounts and tokens for commands."""

import secrets
from collections.abc import Sequence

from django.contrib.auth.hashers import make_password

from quizsite.accounts.models import Token, User, digest


def users_without_password(usernames: Sequence[str]) -> list[User]:
    new = (User(username=name, password=make_password(None)) for name in usernames)
    User.objects.bulk_create(new, batch_size=1000, ignore_conflicts=True)
    users = User.objects.in_bulk(usernames, field_name="username")
    return [users[name] for name in usernames]


def issue_tokens(users: Sequence[User]) -> list[str]:
    tokens = [f"qs_{secrets.token_urlsafe(32)}" for _user in users]
    Token.objects.bulk_create(
        Token(user=user, digest=digest(token)) for user, token in zip(users, tokens, strict=True)
    )
    return tokens
