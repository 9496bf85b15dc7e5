"""The gradebook's page, and its downloads."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from grading.gradebook import export
from grading.gradebook.book import Gradebook, Row, mean_percent, mean_shares
from grading.gradebook.scheme import Scheme
from grading.gradebook.students import Student
from grading.views.class_list import PAGE_SIZE, ClassList
from grading.views.score_cells import CellWriter
from quizzes.access import STAFF, SignedInRequest, membership
from quizzes.views.pages import course_page

SortKey = Callable[[Row], Any]


class Line(NamedTuple):
    row: Row
    student: Student
    parts: list[float | None]
    cells: SafeString


def scores(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    book, listing = Gradebook(member.course, now=timezone.now()), ClassList(request, member.course)
    everyone = book.rows()
    page = Paginator(_listed(listing, book, everyone), PAGE_SIZE).get_page(request.GET.get("page"))
    group = {each.id for each in listing.in_group(row.student for row in everyone) if each.is_enrolled}
    writer, lines = CellWriter(), []
    for row, cells in zip(page, book.cells(list(page)), strict=True):
        path = reverse("student_grades", args=[course_id, row.student.id])
        parts = row.grade.parts[: len(book.scheme.categories)]
        lines.append(Line(row, row.student, parts, writer.row(cells, path)))
    return course_page(
        request,
        member,
        "scores.html",
        "scores",
        view="gradebook",
        scheme=book.scheme,
        listing=listing,
        has_students=bool(everyone),
        has_results=bool(everyone and book.scheme.columns),
        page=page,
        lines=lines,
        **_headings(listing, book.scheme, [row for row in everyone if row.student.id in group]),
    )


def spreadsheet(request: SignedInRequest, course_id: int, file_format: str) -> HttpResponseBase:
    course = membership(request.user, course_id, STAFF).course
    book, listing = Gradebook(course, now=timezone.now()), ClassList(request, course)
    return export.spreadsheet(book, _listed(listing, book, book.rows()), file_format)


def _listed(listing: ClassList, book: Gradebook, everyone: Sequence[Row]) -> list[Row]:
    rows, key = {row.student.id: row for row in everyone}, _sort_key(listing, book.scheme)
    found = listing.found(listing.in_group(row.student for row in everyone))
    figures = {each.id: key(rows[each.id]) for each in found} if key else None
    return [rows[each.id] for each in listing.in_order(found, figures)]


def _headings(listing: ClassList, scheme: Scheme, rows: Sequence[Row]) -> dict[str, Any]:
    """Each with its mean."""
    means = mean_shares(rows)
    return {
        "by_name": listing.sorter("name"),
        "by_total": listing.sorter("total", highest_first=True),
        "by_missing": listing.sorter("missing", highest_first=True),
        "mean_total": mean_percent(row.grade.total for row in rows),
        "categories": [
            (
                category,
                listing.sorter(f"category-{category.pk}", highest_first=True),
                mean_percent(row.grade.parts[index] for row in rows),
            )
            for index, category in enumerate(scheme.categories)
        ],
        "columns": [
            (
                column,
                listing.sorter(f"quiz-{column.quiz.pk}", highest_first=True),
                means[column.quiz.pk] * column.points if column.quiz.pk in means else None,
            )
            for column in scheme.columns
        ],
    }


def _sort_key(listing: ClassList, scheme: Scheme) -> SortKey | None:
    if quiz_id := listing.id_sorted_by("quiz"):
        return lambda row: -1 if quiz_id in row.missing else row.counted.get(quiz_id)
    category_ids = [category.pk for category in scheme.categories]
    if (category_id := listing.id_sorted_by("category")) in category_ids:
        index = category_ids.index(category_id)
        return lambda row: row.grade.parts[index]
    keys: dict[str, SortKey] = {"total": lambda row: row.grade.total, "missing": lambda row: len(row.missing)}
    return keys.get(listing.sorted_by)
