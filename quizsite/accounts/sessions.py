"""Django's database sessions, found by a prepared query."""

import json
from functools import lru_cache

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from quizzes.prepared import Given, Select

_DATA = Select(
    Session.objects.filter(
        pk=Given("key", CharField()), expire_date__gt=Given("now", DateTimeField())
    ).values_list("session_data", flat=True)
)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        data = _DATA.first(key=self.session_key, now=timezone.now())
        if data is None:
            self._session_key = None
        return {} if data is None else json.loads(_verified(data))


@lru_cache(maxsize=8192)
def _verified(data: str) -> str:
    """The row is read for every request, so signing out holds at once. Only its signature check is kept."""
    return json.dumps(SessionStore().decode(data))
