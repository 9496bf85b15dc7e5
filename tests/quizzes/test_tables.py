import csv
from io import BytesIO, StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from quizzes.tables import UnreadableTable, column_key, read_table

HEADER = ("Name", "ID", "Score")
ROWS = [("Müller, Zoë", "007", "0,5"), ("Ng; Al", "012", ""), ('Jo "J" Ray', "3", "1")]


def is_column(cell):
    return column_key(cell) in ("name", "id")


def written(rows, delimiter=","):
    text = StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def cells(table):
    return [row.cells for row in (table.header, *table.rows)]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("knows", [(), (is_column,)])
def test_a_table_is_found_under_its_title_however_it_was_saved(delimiter, encoding, knows):
    text = written([["Class list, spring"], ["Term", "2"], [], HEADER, *ROWS, ["", "", ""]], delimiter)
    table = read_table(text.encode(encoding), "a.csv", *knows)
    assert cells(table) == [HEADER, *ROWS]
    assert [row.number for row in table.rows] == [5, 6, 7]


def test_a_workbook_gives_its_table_as_shown_and_not_its_cover():
    book = Workbook()
    book.active.append(["Exported today"])
    sheet = book.create_sheet()
    for row in (["Title"], [], ["Name", "ID", *range(80)], ["Two\nlines", 42, *range(80)], ["Al", 7]):
        sheet.append(row)
    sheet["B4"].number_format = "00000"
    book.save(data := BytesIO())
    table = read_table(data.getvalue(), "a.xlsx", is_column)
    assert [(row.number, row.cells[:2], row.cell(81)) for row in table.rows] == [
        (4, ("Two\nlines", "00042"), "79"),
        (5, ("Al", "7"), ""),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name\nRay, Jo\nNg, Al", [("Name",), ("Ray, Jo",), ("Ng, Al",)]),
        ('sep=;\nName;ID\nJo;="007"\nName;ID', [("Name", "ID"), ("Jo", "007")]),
        (",q1,q2\na,1,0\nb,0,1", [("", "q1", "q2"), ("a", "1", "0"), ("b", "0", "1")]),
        ("<html><table><tr><th>Name<th>ID<tr><td>Zoë <b>Ng</b><td>07", [("Name", "ID"), ("Zoë Ng", "07")]),
    ],
)
def test_the_habits_of_exports(text, expected):
    assert cells(read_table(text.encode(), "a.xls", is_column)) == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b",,\n,,\n", "empty"),
        (b"%PDF-1.4\n", "not a table"),
        (b"\xd0\xcf\x11\xe0", "old Office format.*xlsx or CSV"),
        (b"PK\x03\x04broken", "damaged"),
        (b"a,b\n" * 100_001, "100,000 rows"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_table_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableTable, match=cause):
        read_table(data)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(*[st.text('ab1,;|"$ ', min_size=1).map(lambda cell: f"x{cell}x")] * 3), max_size=5),
    st.sampled_from(",;\t|"),
)
def test_what_a_spreadsheet_writes_is_read_back(rows, delimiter):
    assert cells(read_table(written([HEADER, *rows], delimiter).encode(), "", is_column)) == [HEADER, *rows]
