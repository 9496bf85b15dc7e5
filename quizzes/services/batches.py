import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection

Row = TypeVar("Row")

# About 20 ms of bulk writing. Where each row takes a statement of its own, ask for fewer.
BATCH_ROWS = 150

_GAP = 0.01
# While others write too, a batch is this many times smaller, and a pause lasts as long as so many batches.
_GIVING_WAY = 5


def batches(items: Iterable[Row], *, rows: int = BATCH_ROWS) -> Iterator[list[Row]]:
    """Splits a bulk write, so that students' answers are saved in between.

    SQLite has no queue for its one writer: those who wait poll, and need a gap to get in.
    """
    remaining, size = iter(items), rows
    must_give_way = connection.vendor == "sqlite" and not connection.in_atomic_block
    while batch := list(islice(remaining, size)):
        started, version = time.monotonic(), must_give_way and _others_commits()
        yield batch
        if must_give_way and len(batch) == size:
            took = time.monotonic() - started
            time.sleep(_GAP)
            is_contended = _others_commits() != version
            size = max(rows // _GIVING_WAY, 1) if is_contended else rows
            time.sleep(min(took * _GIVING_WAY, 0.25) if is_contended else 0)


def _others_commits() -> int:
    """A number that changes when another connection commits."""
    with connection.cursor() as cursor:
        return int(cursor.execute("PRAGMA data_version").fetchone()[0])
