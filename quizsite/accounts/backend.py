"""Django's password backend, with the user of each request found by a prepared query."""

from django.contrib.auth.backends import ModelBackend

from quizsite.accounts.models import User
from quizzes.prepared import Given, Select

_ACTIVE = Select(User.objects.filter(pk=Given("pk"), is_active=True).defer("last_login", "joined_at"))


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return _ACTIVE.first(pk=user_id)
