"""Files that only the site's own user may read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Not in the system's temporary folder, which may be small, or in memory."""
    with TemporaryDirectory(prefix=".quizsite-", dir=parent) as name:
        yield Path(name)


@contextmanager
def new_zip(path: Path) -> Iterator[ZipFile]:
    """It takes the path only once it is whole and on the disk."""
    with scratch_folder(path.parent) as folder:
        draft = folder / "draft"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    parent = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(parent)
    finally:
        os.close(parent)
