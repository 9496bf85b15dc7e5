"""Who an API request comes from, and what their token allows. Every API path passes through here."""

import time
from threading import Lock
from typing import Any

from django.conf import settings
from django.db.models import CharField
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.throttling import BaseThrottle

from grading.models import THE_ATTEMPT, Attempt
from quizsite.accounts.models import Token, User, digest
from quizsite.accounts.services.tokens import note_use
from quizzes.access import require_whole_account
from quizzes.prepared import Given, Select

_TOKEN = Select(
    Token.objects.select_related("user")
    .filter(digest=Given("digest", CharField()), user__is_active=True)
    .defer("created_at", "user__joined_at", "user__last_login")
)
_COURSE_OF_ATTEMPT = Select(Attempt.objects.filter(pk=THE_ATTEMPT).values_list("quiz__course", flat=True))


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = _TOKEN.first(digest=digest(key))
        if token is None:
            raise AuthenticationFailed(
                _("This token is not known, or was revoked. Make one at /account/tokens/.")
            )
        if token.has_expired:
            raise AuthenticationFailed(_("This token has expired. Make a new one at /account/tokens/."))
        # From here on, `quizzes.access` finds nothing in any other course.
        token.user.only_course_id = token.course_id
        return token.user, token


class WithinTokenLimits(BasePermission):
    def has_permission(self, request: Any, view: Any) -> bool:
        token: Token | None = request.auth
        if token is None:
            return False
        if token.is_read_only and request.method not in SAFE_METHODS:
            raise PermissionDenied(_("This token can only read."))
        if token.course_id is None:
            return True
        # Saving finds its answer by a join of its own.
        if (attempt := view.kwargs.get("attempt_id")) and token.course_id != _COURSE_OF_ATTEMPT.first(
            attempt=attempt
        ):
            raise Http404
        if not view.kwargs and request.method not in getattr(view, "keeps_to_the_course", ()):
            require_whole_account(request.user)
        return True


class TokenRate(BaseThrottle):
    """Each token has a bucket of two minutes' requests. It is in memory, so counting writes nothing."""

    _full_at: dict[str, float] = {}
    _lock = Lock()

    def allow_request(self, request: Any, view: Any) -> bool:
        token, now = request.auth, time.monotonic()
        note_use(token, timezone.now())
        with self._lock:
            full_at = max(self._full_at.get(token.digest, now), now) + 60 / settings.API_RATE
            self._wait = full_at - now - 120
            if self._wait <= 0:
                self._full_at[token.digest] = full_at
        return self._wait <= 0

    def wait(self) -> float:
        return self._wait
