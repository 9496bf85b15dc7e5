from io import BytesIO
from random import Random

from openpyxl import load_workbook

from quizzes.workbook import Sheet, workbook


def opened(*sheets):
    return load_workbook(BytesIO(b"".join(workbook(sheets))))


def test_another_program_reads_what_was_written():
    rows = [("<a> & 'b'", " é ", "n"), ("=1+1", "007", 1e-05), ("a\x00\nb", None, -2.5)]
    book = opened(Sheet('R&D "1"', rows, [10]), Sheet("Wide", [[f"Q{at}" for at in range(1, 31)]], [10]))
    assert list(book['R&D "1"'].values) == [*rows[:2], ("a\N{REPLACEMENT CHARACTER}\nb", None, -2.5)]
    assert book["Wide"]["AD1"].value == "Q30"


def test_the_first_bytes_come_before_the_last_rows_are_made():
    rows = ([str(Random(number).random())] for number in range(20_000))
    pieces = workbook([Sheet("Long", rows, [10])])
    assert len(next(pieces) + next(pieces)) < 100_000
    assert next(rows)
