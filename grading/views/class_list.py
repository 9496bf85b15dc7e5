"""Searching, filtering and sorting the students on the gradebook's pages."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest

from grading.gradebook.students import Student, folded
from quizzes.ids import ids_in
from quizzes.models import Course

PAGE_SIZE = 50

# What to sort by, by user id. Those without one come last, in either direction.
Figures = Mapping[int, Any]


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

    def in_group(self, students: Iterable[Student]) -> list[Student]:
        return [each for each in students if self.group_id in (None, each.group_id)]

    def found(self, students: Sequence[Student]) -> Sequence[Student]:
        words = folded(self.search).split()
        return [each for each in students if each.matches(words)] if words else students

    def in_order(self, students: Iterable[Student], figures: Figures | None) -> list[Student]:
        """Ties go by name, and those who have left come last."""
        descending = self.sort.startswith("-")
        ordered = sorted(students, key=Student.alphabetically, reverse=descending and figures is None)
        if figures is not None:
            known = [each for each in ordered if figures.get(each.id) is not None]
            known.sort(key=lambda each: figures[each.id], reverse=descending)
            ordered = known + [each for each in ordered if figures.get(each.id) is None]
        return sorted(ordered, key=lambda each: not each.is_enrolled)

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
