"""Signed tokens. Import this only where it is used: it loads the cryptography library."""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.utils import timezone
from joserfc import jws, jwt
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey

from quizsite.lms.lti.claims import Json
from quizsite.lms.models import ToolKey

LIFE_SECONDS = 300
# Moodle refuses a token that was issued in its future.
CLOCK_SLACK_SECONDS = 60


class _Registry(jws.JWSRegistry):
    max_payload_length = 512_000


_ACCEPTED = _Registry(algorithms=["RS256", "RS384", "RS512"], strict_check_header=False)


def new_key() -> ToolKey:
    key = RSAKey.generate_key(2048, {"alg": "RS256", "use": "sig"}, auto_kid=True)
    return ToolKey(
        private_pem=key.as_pem(private=True).decode(),
        public_pem=key.as_pem(private=False).decode(),
        public_jwk=key.as_dict(private=False),
    )


def sign(claims: Json, key: ToolKey) -> str:
    now = int(timezone.now().timestamp())
    once = {"iat": now - CLOCK_SLACK_SECONDS, "exp": now + LIFE_SECONDS, "jti": secrets.token_hex(16)}
    header = {"alg": "RS256", "kid": key.public_jwk["kid"]}
    return jwt.encode(header, claims | once, _private_key(key.private_pem))


@lru_cache(2)
def _private_key(pem: str) -> RSAKey:
    return RSAKey.import_key(pem)


def signed_claims(token: str, keys: list[Any]) -> Json | None:
    """None unless one of the keys has signed it."""
    for key in _public_keys(keys):
        with suppress(JoseError, ValueError, TypeError, KeyError, RecursionError):
            claims = json.loads(jws.deserialize_compact(token, key, registry=_ACCEPTED).payload)
            return claims if isinstance(claims, dict) else None
    return None


def _public_keys(keys: list[Any]) -> Iterator[RSAKey]:
    for each in keys:
        with suppress(JoseError, ValueError, TypeError, KeyError):
            yield RSAKey.import_key({"kty": "RSA", "n": each["n"], "e": each["e"]})
