"""The gradebook's cells as HTML. A template would take longer over them than all the rest of the page."""

from collections.abc import Iterable
from uuid import UUID

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from grading.gradebook.book import Cell
from grading.gradebook.topics import Result
from quizzes.templatetags.display import points

_ANY_ATTEMPT = str(UUID(int=0))


def topic_cells(results: Iterable[Result | None]) -> SafeString:
    """Only numbers and the names of bands."""
    return mark_safe(
        "".join(
            f'<td class="{each.band}">{each.percent}% <small>{each.answers}</small></td>'
            if each
            else "<td>–</td>"
            for each in results
        )
    )


class CellWriter:
    """Besides the words that are escaped here, it writes only numbers and ids."""

    def __init__(self) -> None:
        self.attempt_path = reverse("attempt", args=[_ANY_ATTEMPT])
        words = {
            "missing": _("missing"),
            "overdue": _("overdue"),
            "excused": _("excused"),
            "open": _("under way"),
            "waits": _("to mark"),
            "late": _("late"),
            "dropped": _("dropped"),
        }
        self.words = {name: escape(word) for name, word in words.items()}

    def row(self, cells: list[Cell], student_path: str) -> SafeString:
        path = escape(student_path)
        return mark_safe("".join(self._cell(cell, path) for cell in cells))

    def _cell(self, cell: Cell, student_path: str) -> str:
        if not cell.state:
            return "<td>–</td>"
        if cell.attempt_id and cell.state != "excused":
            path = self.attempt_path.replace(_ANY_ATTEMPT, str(cell.attempt_id))
        else:
            path = f"{student_path}#quiz-{cell.column.quiz.pk}"
        remarks = ["dropped"] * cell.is_dropped
        if cell.result and cell.state == "scored":
            text = points(cell.score)
            remarks += ["waits"] * cell.result.waits + ["late"] * bool(cell.result.penalty)
        else:
            text = self.words[cell.state]
        notes = "".join(f" <small>{self.words[remark]}</small>" for remark in remarks)
        return f'<td class="{" ".join([cell.state, *remarks])}"><a href="{path}">{text}</a>{notes}</td>'
