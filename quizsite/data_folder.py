"""The folder that holds the embedded database and the secret key."""

import fcntl
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE_FILE = "quizsite.sqlite3"


@contextmanager
def exclusively(folder: Path) -> Iterator[None]:
    """Keeps two commands that start together from setting the folder up twice."""
    with (folder / "setup.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def prepare(folder: Path) -> str:
    """Makes the folder and its files, readable by this user alone. Returns the secret key."""
    key_file = folder / "secret_key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with exclusively(folder):
            if not key_file.exists():
                _write_key(key_file)
        return key_file.read_text().strip()
    except OSError as problem:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used ({problem.strerror}). "
            "Set QUIZSITE_DATA to a folder that you can write to."
        ) from None


def _write_key(key_file: Path) -> None:
    draft = key_file.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(secrets.token_urlsafe(48))
    draft.rename(key_file)
