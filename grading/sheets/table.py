"""A spreadsheet with one answer sheet in each row."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from grading.sheets.checking import Typed
from quizzes.models import Membership
from quizzes.storable import storable
from quizzes.tables import Row, UnreadableTable, column_key, read_table

MAX_ROWS = 2000
MAX_BYTES = 5 * 2**20

_QUESTION = re.compile(r"(?:q|question|a|answer|response|item|no)?0*([1-9]\d{0,3})")
_COLUMNS = {
    name: meaning
    for meaning, names in {
        "number": "studentnumber studentno studentnr studentid idnumber number sid matriculationnumber",
        "username": "username user userid login email emailaddress",
        "name": "name fullname studentname",
        "first": "firstname givenname forename",
        "last": "lastname familyname surname",
        "anyhow": "student id",
        "code": "version versioncode code form examversion testform",
    }.items()
    for name in names.split()
}


def template_rows(students: Iterable[Membership], question_count: int) -> Iterator[list[str]]:
    """Its columns are read by these names, so they are not translated."""
    questions = [f"Q{number}" for number in range(1, question_count + 1)]
    yield ["student number", "username", "name", "version", *questions]
    for student in students:
        # Until a rostered student signs up, their user name is a made-up one.
        username = student.listed_email if student.user.is_stand_in else student.user.username
        yield [student.student_number, username, student.name, "", *([""] * len(questions))]


def read_sheets(data: bytes, name: str, question_count: int) -> list[Typed]:
    """Leaves out the rows of those who did not sit the exam, which have neither a version nor a response."""
    table = read_table(data, name, _meaning)
    if len(table.rows) > MAX_ROWS:
        raise UnreadableTable(_("The file has more than %d rows. Split it into smaller files.") % MAX_ROWS)
    meanings = [_meaning(cell) for cell in table.header.cells]
    columns = {meaning: index for index, meaning in enumerate(meanings) if meaning}
    if twice := [meaning for meaning, count in Counter(meanings).items() if meaning and count > 1]:
        names = (
            cell for cell, meaning in zip(table.header.cells, meanings, strict=True) if meaning == twice[0]
        )
        raise UnreadableTable(_("These columns mean the same: %s. Keep one of them.") % ", ".join(names))
    if not columns.keys() & {"number", "username", "name", "last", "anyhow"}:
        raise UnreadableTable(
            _("No column says who the students are. Head one “student number”, “username” or “name”.")
        )
    if missing := [f"Q{number}" for number in range(1, question_count + 1) if number not in columns]:
        raise UnreadableTable(
            _("The quiz has %(count)d questions, and the file has no column for: %(names)s.")
            % {"count": question_count, "names": ", ".join(missing)}
        )
    # Some programs end every row with one separator more.
    shortest = min((len(row.cells) for row in table.rows), default=0)
    sheets = (_sheet(row, columns, len(meanings), max(shortest, len(meanings))) for row in table.rows)
    filled = [sheet for sheet in sheets if sheet.code or any(sheet.entries)]
    if not filled:
        raise UnreadableTable(_("No row has a version or a response yet. Fill the file in, and save it."))
    return filled


def _meaning(heading: str) -> str | int | None:
    key = column_key(heading)
    # Without its punctuation, a response such as 0.5 would be the heading 05.
    question = not re.search(r"\d\W+\d", heading) and _QUESTION.fullmatch(key)
    return int(question[1]) if question else _COLUMNS.get(key)


def _sheet(row: Row, columns: dict[str | int, int], width: int, usual_length: int) -> Typed:
    def cell(meaning: str | int) -> str:
        return storable(row.cell(columns.get(meaning)))

    student = {meaning: cell(meaning) for meaning in ("number", "username", "anyhow")}
    student["name"] = cell("name") or f"{cell('first')} {cell('last')}".strip()
    last = max(each for each in columns if isinstance(each, int))
    entries = [cell(number) if number in columns else "" for number in range(1, last + 1)]
    problem = ""
    if len(row.cells) > usual_length or any(row.cells[width:]):
        problem = _(
            "The row has more cells than the header. Put quotation marks around a response with a comma."
        )
    elif not any(entries):
        problem = _("The row has a version but no responses. If the sheet is blank, type - for a question.")
    return Typed(student, cell("code"), entries, row.number, problem)
