"""The backup's file."""

import json
import zlib
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.utils import timezone

from quizsite.data_folder import DATABASE_FILE
from quizsite.operations.private_files import new_zip
from quizzes.refusal import Refusal

FORMAT = 1
_MANIFEST = "quizsite-backup.json"
_DAMAGE = (BadZipFile, KeyError, ValueError, EOFError, NotImplementedError, zlib.error)


def pack(database: Path, migrations: Iterable[tuple[str, str]], path: Path) -> None:
    manifest = {
        "format": FORMAT,
        "version": version("quizsite"),
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "migrations": sorted(migrations),
    }
    with new_zip(path) as archive:
        archive.writestr(_MANIFEST, json.dumps(manifest))
        archive.write(database, DATABASE_FILE)


def manifest_of(path: Path) -> dict[str, Any]:
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
    except _DAMAGE:
        raise Refusal(f"{path} is not a Quizsite backup, or is cut short.") from None
    return dict(manifest)


def unpack(path: Path, folder: Path) -> Path:
    try:
        with ZipFile(path) as archive:
            return Path(archive.extract(DATABASE_FILE, folder))
    except _DAMAGE:
        raise Refusal(f"{path} is damaged. Try another copy, or an earlier backup.") from None
