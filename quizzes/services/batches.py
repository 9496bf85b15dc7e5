import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection

Row = TypeVar("Row")

# About 20 ms of writing.
BATCH_ROWS = 150


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Splits a bulk write, so that students' answers are saved in between."""
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH_ROWS)):
        yield batch
        if len(batch) == BATCH_ROWS and connection.vendor == "sqlite" and not connection.in_atomic_block:
            # SQLite has no queue for its one writer: those who wait poll, and need a gap to get in.
            time.sleep(0.01)
