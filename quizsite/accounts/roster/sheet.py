"""An uploaded roster. Until it is saved it travels in the preview's form, and the site keeps nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.core import signing
from django.utils.translation import gettext as _

from quizsite.accounts.roster.columns import is_column, is_header
from quizzes.tables import Row, UnreadableTable, read_table

MAX_BYTES = 5 * 2**20
MAX_ROWS = 10_000
# After these come an LMS's scores, of which only columns with a known name are kept.
_LEADING_COLUMNS = 30
_MAX_COLUMNS = 50
_LONGEST_CELL = 300
_SALT = "roster"


@dataclass(frozen=True)
class Sheet:
    name: str
    # The first is the header, if there is one.
    rows: Sequence[Row]

    @classmethod
    def read(cls, data: bytes, name: str) -> Self:
        if len(data) > MAX_BYTES:
            raise UnreadableTable(_("A roster can have at most %d MB.") % (MAX_BYTES >> 20))
        table = read_table(data, name, is_column)
        if len(table.rows) > MAX_ROWS:
            raise UnreadableTable(_("A roster can have at most %d rows. Upload it in parts.") % MAX_ROWS)
        rows = [*(() if is_header(table.header) else table.titles), table.header, *table.rows]
        width = max(len(row.cells) for row in rows)
        kept = [at for at in range(width) if at < _LEADING_COLUMNS or is_column(table.header.cell(at))]
        narrow = (
            Row(row.number, tuple(row.cell(at)[:_LONGEST_CELL] for at in kept[:_MAX_COLUMNS])) for row in rows
        )
        if not (filled := [row for row in narrow if row.filled]):
            raise UnreadableTable(_("The first %d columns are empty. Delete them.") % _LEADING_COLUMNS)
        return cls(name, filled)

    def packed(self) -> str:
        rows = [(row.number, row.cells) for row in self.rows]
        return signing.dumps([self.name, rows], salt=_SALT, compress=True)

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        try:
            name, rows = signing.loads(packed, salt=_SALT)
        except signing.BadSignature:
            raise UnreadableTable(_("Choose the roster's file.")) from None
        return cls(name, [Row(number, tuple(cells)) for number, cells in rows])
