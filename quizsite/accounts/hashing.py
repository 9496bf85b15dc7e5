"""The password hash."""

from threading import Lock

from django.contrib.auth.hashers import Argon2PasswordHasher

# A process holds one hash's memory at a time, however the requests reach it.
_one_at_a_time = Lock()


class Argon2(Argon2PasswordHasher):
    """Argon2id with the 64 MiB and three passes that RFC 9106 recommends where memory is limited.

    One lane is as much work as four, and leaves the other cores to the exam.
    """

    memory_cost = 64 * 1024
    time_cost = 3
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _one_at_a_time:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _one_at_a_time:
            return super().verify(password, encoded)
