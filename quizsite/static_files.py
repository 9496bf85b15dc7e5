"""Copies of the static files, compressed and named by their content, so that browsers keep them."""

from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from quizsite.data_folder import exclusively, prepare


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def stored_name(self, name: str) -> str:
        """A page can be rendered in a shell before any server has collected them."""
        return super().stored_name(name) if self.hashed_files else name


def collect() -> None:
    """Does nothing while the originals are as they were."""
    found = (Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list([]))
    state = "\n".join(sorted(f"{path} {path.stat().st_mtime_ns} {path.stat().st_size}" for path in found))
    stamp = settings.DATA_FOLDER / "static.collected"
    prepare(settings.DATA_FOLDER)
    with exclusively(settings.DATA_FOLDER):
        if not (Path(settings.STATIC_ROOT).is_dir() and stamp.exists() and stamp.read_text() == state):
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(state)
