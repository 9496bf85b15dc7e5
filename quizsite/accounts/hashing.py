"""The password hash."""

from threading import Semaphore

from django.conf import settings
from django.contrib.auth.hashers import Argon2PasswordHasher

# A process holds one hash's memory for each of its cores, however the requests reach it.
_turns = Semaphore(settings.CORES_A_WEB_PROCESS)


class Argon2(Argon2PasswordHasher):
    """Argon2id with the 64 MiB and three passes that RFC 9106 recommends where memory is limited.

    One lane is as much work as four, and leaves the other cores to the exam.
    """

    memory_cost = 64 * 1024
    time_cost = 3
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _turns:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _turns:
            return super().verify(password, encoded)
