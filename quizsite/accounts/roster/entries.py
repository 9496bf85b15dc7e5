"""A roster's rows as students."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from email.utils import parseaddr

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from quizsite.accounts.roster.columns import Columns, Field
from quizsite.accounts.roster.names import in_spoken_order, joined, name_words
from quizzes.student_numbers import number_key
from quizzes.tables import Row, column_key

# Matched against a cell's `column_key`. Any other status or role enrols, and the preview lists them all.
_DOES_NOT_ENROL = {
    Field.STATUS: re.compile(
        r"^(?:no?|false|0|d[dwc]?|w[dlcw]?|nein|non|nao)$|^(?:not|un|nicht|noinscri|noninscri)|drop|withdr|wait"
        r"|inacti|inakti|suspend|cancel|delet|remov|disabl|deregist|abgemeld|exmatrik|storn|warte|gesperrt"
        r"|abandon|desinscri|attente|baja|retirad|espera|trancad|ritirat|uitgeschr|отчисл|退"
    ),
    Field.ROLE: re.compile(
        r"^ta(?:enrollment)?$|teach|instruct|assist|observ|design|grader|manager|builder|tutor|lectur|profes"
        r"|faculty|guest|do[cz]ent|trainer|lehr|enseign|преподав"
    ),
}
# Rows that an LMS adds to its own exports, and the last lines of a printed report.
_NO_STUDENT = re.compile(
    r"points possible|test student|total(?: students)?|.*previewuser|.*:.*", re.IGNORECASE
)
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_AS_FLOAT = re.compile(r"(?<=\d)[.,]00?$")
_NO_VALUE = {"-", "–", "—", "n/a", "#n/a", "null", "(null)"}
_LONGEST = {"name": 150, "number": 64, "email": 254, "section": 100}

# For each status and role, whether it enrols.
Choices = Mapping[tuple[Field, str], bool]


@dataclass(frozen=True)
class Entry:
    row: int
    name: str
    number: str
    email: str
    section: str = ""
    is_enrolled: bool = True

    def __str__(self) -> str:
        return self.name or self.email or self.number


@dataclass(frozen=True, order=True)
class Remark:
    row: int
    who: str
    text: str


@dataclass
class Roster:
    entries: list[Entry] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    # Rows with a fault. Their students are not missing from the file, and nothing is done to them.
    faulty: list[Entry] = field(default_factory=list)

    def refuse(self, entry: Entry, cause: str) -> None:
        self.faulty.append(entry)
        self.remarks.append(Remark(entry.row, str(entry), _("Left out: %s") % cause))


def usual_choices(rows: Sequence[Row], columns: Columns) -> Choices:
    return {
        (kind, value): not pattern.search(column_key(value))
        for kind, pattern in _DOES_NOT_ENROL.items()
        for value in sorted({_cell(row, columns.get(kind)) for row in rows} - {""})
    }


def read_roster(rows: Sequence[Row], columns: Columns, choices: Choices) -> Roster:
    roster = Roster()
    has_names = bool(columns.keys() & {Field.NAME, Field.FIRST, Field.LAST})
    same: defaultdict[Hashable, list[Entry]] = defaultdict(list)
    for row in rows:
        cells = {kind: _cell(row, columns.get(kind)) for kind in Field}
        entry = Entry(
            row.number,
            in_spoken_order(cells[Field.NAME]) or joined(cells[Field.FIRST], cells[Field.LAST]),
            _AS_FLOAT.sub("", cells[Field.NUMBER].lstrip("'#")),
            _address(cells[Field.EMAIL]),
            cells[Field.SECTION],
            choices.get((Field.STATUS, cells[Field.STATUS]), True),
        )
        if not (entry.name or entry.email or (entry.number and not has_names)) or _is_no_student(entry):
            who = str(entry) or next(filter(None, row.cells))
            roster.remarks.append(Remark(row.number, who, _("Left out: this row names no student.")))
        elif not choices.get((Field.ROLE, cells[Field.ROLE]), True):
            roster.refuse(entry, _("the role is “%s”.") % cells[Field.ROLE])
        elif _ROUNDED.fullmatch(entry.number):
            cause = _("a spreadsheet has rounded the number to %s. Export the file again.")
            roster.refuse(entry, cause % entry.number)
        elif any(len(getattr(entry, name)) > most for name, most in _LONGEST.items()):
            roster.refuse(entry, _("a cell is too long. Check the columns."))
        else:
            if cells[Field.EMAIL] and not entry.email:
                text = _("“%s” is no e-mail address, and is not kept.") % cells[Field.EMAIL]
                roster.remarks.append(Remark(row.number, str(entry), text))
            same[number_key(entry.number) or (name_words(entry.name), entry.email.lower())].append(entry)
    for entries in same.values():
        _add_once(roster, entries)
    return roster


def _add_once(roster: Roster, entries: Sequence[Entry]) -> None:
    """A student has a row for each section, or one for dropping and one for enrolling again."""
    if len({name_words(entry.name) for entry in entries}) > 1:
        for entry in entries:
            roster.refuse(entry, _("another student in the file has the number %s too.") % entry.number)
        return
    kept = next((entry for entry in entries if entry.is_enrolled), entries[0])
    roster.entries.append(replace(kept, email=kept.email or max(entry.email for entry in entries)))
    text = _("Taken for the same student as row %d, which counts.") % kept.row
    roster.remarks += (Remark(entry.row, str(entry), text) for entry in entries if entry is not kept)


def _is_no_student(entry: Entry) -> bool:
    is_bare = not (entry.number or entry.email)
    return bool(_NO_STUDENT.fullmatch(entry.name) or (is_bare and re.search(r"\b\d+\b", entry.name)))


def _cell(row: Row, column: int | None) -> str:
    text = " ".join(row.cell(column).split())
    return "" if text.lower() in _NO_VALUE else text


def _address(cell: str) -> str:
    address = parseaddr(cell)[1] if "<" in cell else cell.removeprefix("mailto:")
    try:
        validate_email(address)
    except ValidationError:
        return ""
    return address
