"""The members of a zip file, unpacked within the limit whatever their headers claim."""

import zipfile
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import IO

import zstandard

from quizzes.notes.files.recognition import damaged, encrypted
from quizzes.notes.limits import MAX_UNPACKED_BYTES, too_large

_CHUNK = 1 << 20
_ZSTD = b"\x28\xb5\x2f\xfd"


class Archive:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._zip = zipfile.ZipFile(BytesIO(data))
        self.names = frozenset(self._zip.namelist())
        members = self._zip.infolist()
        if any(member.flag_bits & 1 for member in members):
            raise encrypted()
        # zipfile stops a deflated member at its declared size and then fails its checksum. It would unpack
        # other methods, which these formats do not use, without bound.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise damaged()
        self._unpacked = 0
        self._count(sum(member.file_size for member in members))

    def open(self, name: str) -> IO[bytes]:
        return self._zip.open(name)

    def chunks(self, name: str) -> Iterator[bytes]:
        """A member's content. Anki compresses members a second time, with zstd."""
        with self.open(name) as member:
            is_zstd = member.read(len(_ZSTD)) == _ZSTD
        with self.open(name) as member:
            if not is_zstd:
                yield from iter(partial(member.read, _CHUNK), b"")
                return
            self._count(-self._zip.getinfo(name).file_size)
            stream = zstandard.ZstdDecompressor().stream_reader(member, read_across_frames=True)
            while chunk := stream.read(_CHUNK):
                self._count(len(chunk))
                yield chunk

    def read(self, name: str) -> bytes:
        content = BytesIO()
        content.writelines(self.chunks(name))
        return content.getvalue()

    def _count(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise too_large(f"{MAX_UNPACKED_BYTES >> 20} MB when unpacked")
