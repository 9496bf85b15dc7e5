import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection

Row = TypeVar("Row")

# About 20 ms of bulk writing. Where each row takes a statement of its own, ask for fewer.
BATCH_ROWS = 150


def batches(items: Iterable[Row], *, rows: int = BATCH_ROWS) -> Iterator[list[Row]]:
    """Splits a bulk write, so that students' answers are saved in between."""
    remaining = iter(items)
    while batch := list(islice(remaining, rows)):
        yield batch
        if len(batch) == rows and connection.vendor == "sqlite" and not connection.in_atomic_block:
            # SQLite has no queue for its one writer: those who wait poll, and need a gap to get in.
            time.sleep(0.01)
