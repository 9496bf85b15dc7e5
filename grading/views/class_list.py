"""Searching, filtering and sorting the students on the gradebook's pages."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest

from grading.gradebook.book import Row
from grading.gradebook.students import folded
from quizzes.ids import ids_in
from quizzes.models import Course

PAGE_SIZE = 50

# None sorts last, in either direction.
SortKey = Callable[[Row], Any]


class Sorter(NamedTuple):
    """A column's heading."""

    href: str
    # For `aria-sort`; empty unless the table is sorted by this column.
    direction: str


class ClassList:
    def __init__(self, request: HttpRequest, course: Course) -> None:
        self._query = request.GET
        self.search = request.GET.get("q", "").strip()[:200]
        self.groups = list(course.groups.all())
        self.group_id = next(iter(ids_in([request.GET.get("group", "")])), None)
        self.sort = request.GET.get("sort", "")
        self.sorted_by = self.sort.removeprefix("-") or "name"

    def in_group(self, rows: Iterable[Row]) -> list[Row]:
        return [row for row in rows if self.group_id in (None, row.student.group_id)]

    def found(self, rows: Sequence[Row]) -> Sequence[Row]:
        words = folded(self.search).split()
        return [row for row in rows if row.student.matches(words)] if words else rows

    def in_order(self, rows: Iterable[Row], key: SortKey | None) -> list[Row]:
        """Ties go by name, and those who have left come last."""
        descending = self.sort.startswith("-")
        rows = sorted(rows, key=lambda row: row.student.alphabetically(), reverse=descending and not key)
        if key:
            known = sorted((row for row in rows if key(row) is not None), key=key, reverse=descending)
            rows = known + [row for row in rows if key(row) is None]
        return sorted(rows, key=lambda row: not row.student.is_enrolled)

    def sorter(self, name: str, *, highest_first: bool = False) -> Sorter:
        is_current, descending = name == self.sorted_by, self.sort.startswith("-")
        query = self._query.copy()
        query.pop("page", None)
        query["sort"] = f"-{name}" if (not descending if is_current else highest_first) else name
        return Sorter(f"?{query.urlencode()}", ("descending" if descending else "ascending") * is_current)

    def id_sorted_by(self, prefix: str) -> int | None:
        """Of a sort such as `quiz-12`."""
        kind, _, digits = self.sorted_by.partition("-")
        return next(iter(ids_in([digits])), None) if kind == prefix else None
