"""A zip file that is given out while it is being written."""

from collections.abc import Iterable, Iterator
from io import BytesIO, UnsupportedOperation
from zipfile import ZIP_DEFLATED, ZipFile

# Its path, and its content in pieces.
Member = tuple[str, Iterable[bytes]]


class _Pipe(BytesIO):
    def tell(self) -> int:
        """This tells ZipFile not to go back."""
        raise UnsupportedOperation

    def drained(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def zipped(members: Iterable[Member], level: int | None = None) -> Iterator[bytes]:
    """Without dates, so that the same content gives the same file."""
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=level) as archive:
        for path, pieces in members:
            with archive.open(path, "w") as member:
                for piece in pieces:
                    member.write(piece)
                    yield pipe.drained()
    yield pipe.drained()
