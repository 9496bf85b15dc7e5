"""Class lists as they are exported."""

import csv
from io import BytesIO, StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from quizsite.accounts.roster.columns import Field, guess_columns
from quizsite.accounts.roster.entries import read_roster
from quizsite.accounts.roster.names import in_spoken_order, joined
from quizsite.accounts.roster.sheet import Sheet
from tests.support.accounts import listed, preview_roster, send_preview, upload_roster

BOTH = [("Zoë Müller", "00417", "zoe@example.org", "A"), ("Al Ng", "20981", "al@example.org", "B")]
EXPORTS = {
    "registrar": """Class list: Biology 101
Term,Spring

#,ID,Student Name,Email,Section,Registration Status
1,00417,"Müller, Zoë",zoe@example.org,A,**Web Registered**
2,31555,"Gone, Gil",gil@example.org,A,Withdrawn
3,20981,"Ng, Al",al@example.org,B,Enrolled
4,31556,"Late, Lu",lu@example.org,B,Waitlisted
,,Total: 4,,,
""",
    "canvas": """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (881),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Müller, Zoë",5501,00417,zoe@example.org,A,9.00,90
"Ng, Al",5502,20981,al@example.org,B,,
"Student, Test",5503,,1f0c9a77,A and B,,
""",
    "moodle": """"First name","Last name","ID number",Institution,"Email address",Groups,Roles
Zoë,Müller,00417,,zoe@example.org,A,Student
Tia,Cher,,,tia@example.org,,"Non-editing teacher"
Al,Ng,20981,,al@example.org,B,Student
""",
    "blackboard": """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Availability"\t"Section"\tEmail
"Müller"\t"Zoë"\t"zmuller"\t"00417"\t"Yes"\t"A"\tzoe@example.org
"Gone"\t"Gil"\t"ggone"\t"31555"\t"No"\t"A"\t
"Cher_PreviewUser"\t"Tia"\t"tcher_previewuser"\t""\t"Yes"\t""\t
"Ng"\t"Al"\t"ang"\t"20981"\t"Yes"\t"B"\tal@example.org
""",
    "german": """Nr.;Name;Vorname;Matr.-Nr.;E-Mail-Adresse;Gruppe;Status
1;Müller;Zoë;00417;zoe@example.org;A;angemeldet
2;Weg;Gil;31555;;A;abgemeldet
3;Ng;Al;20981;al@example.org;B;angemeldet
""",
    "french": "N° étudiant;NOM;Prénom;Courriel;Groupe\n00417;Müller;Zoë;zoe@example.org;A\n"
    "20981;Ng;Al;al@example.org;B",
    "spanish": "Nombre,Apellido(s),Matrícula,Correo electrónico,Grupo\nZoë,Müller,00417,zoe@example.org,A\n"
    "Al,Ng,20981,al@example.org,B",
    "through a spreadsheet": """name,student_id,e-mail,section
Zoë  Müller,'00417,Zoë <zoe@example.org>,A
Al Ng,20981.0, mailto:al@example.org ,B
Al Ng,20981,,Lab
""",
}


@pytest.mark.parametrize("source", EXPORTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_each_export_gives_the_same_two_students(course, source, encoding):
    upload_roster(course, EXPORTS[source].encode(encoding))
    assert listed(course) == BOTH
    assert "changes nothing" in preview_roster(course, EXPORTS["registrar"]).text


def test_a_workbook_keeps_the_zeros_that_its_format_shows(course):
    book = Workbook()
    for row in (["Biology"], [], ["Name", "Student number"], ["Müller, Zoë", 417], ["Ng, Al", 202700020981]):
        book.active.append(row)
    book.active["B4"].number_format = "00000"
    book.save(data := BytesIO())
    upload_roster(course, data.getvalue())
    assert [row[:2] for row in listed(course)] == [("Zoë Müller", "00417"), ("Al Ng", "202700020981")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("zoe@example.org\nal@example.org", [("zoe@example.org", ""), ("al@example.org", "")]),
        ("Zoë Müller\nAl Ng", [("Zoë Müller", ""), ("Al Ng", "")]),
        ("00417,Zoë,Müller\n20981,Al,Ng", [("Zoë Müller", "00417"), ("Al Ng", "20981")]),
        ("Enw,Rhif,Post\nAl Ng,20981,al@example.org", [("Al Ng", "20981")]),
        ("No.,Name\n1,Zoë Müller\n2,Al Ng", [("Zoë Müller", ""), ("Al Ng", "")]),
        ("Last Name,First Name,Username,Student ID\nNg,Al,ang,", [("Al Ng", "ang")]),
        ("学号,姓,名\n20981,王,小明", [("王小明", "20981")]),
    ],
)
def test_lists_that_say_less(course, text, expected):
    upload_roster(course, text)
    upload_roster(course, text)
    assert [row[:2] for row in listed(course)] == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (in_spoken_order("van der Berg,Anna M."), "Anna M. van der Berg"),
        (in_spoken_order("Ray, Jr., Jo"), "Jo Ray Jr."),
        (in_spoken_order("Jo Ray, III"), "Jo Ray III"),
        (joined("Jo", "Ray, Jo"), "Jo Ray"),
        (joined("Yang", "Yang"), "Yang Yang"),
        (joined("", "Sari"), "Sari"),
    ],
)
def test_names(name, expected):
    assert name == expected


def test_the_instructor_corrects_the_columns_and_the_statuses(course):
    preview = preview_roster(course, "Name,ID,Badge,Status\nAl Ng,901,20981,E\nGil Gone,902,31555,X")
    preview = send_preview(course, preview, number=2, enrols="status:E", save="")
    assert "Nothing was saved" in preview.text
    assert listed(course) == []
    send_preview(course, preview, save="")
    assert listed(course) == [("Al Ng", "20981", "", "")]


def test_faulty_rows_are_named_and_the_rest_is_read(course):
    rows = [
        "Ann Ash,1.23457E+11,",
        "Bo Bay,77,",
        "Cy Cox,077,",
        "Di Day,78,di at example",
        f"{'x' * 151},79,",
    ]
    preview = preview_roster(course, "\n".join(["Name,ID,Email", *rows]))
    for cause in ("rounded the number", "has the number 77 too", "is no e-mail address", "too long"):
        assert cause in preview.text
    send_preview(course, preview, save="")
    assert listed(course) == [("Di Day", "78", "", "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n", "is empty"),
        (b"Name,ID\n", "no students under them"),
        (b"%PDF-1.7\n", "not a table"),
        (b"1,2\n3,4", "Say which column"),
        (b"Name\n" + b"Al\n" * 10_001, "at most 10000 rows"),
        (b"x" * (5 * 2**20 + 1), "at most 5 MB"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(course, content, cause):
    assert cause in preview_roster(course, content).text


WORD = st.text("bcdéñ'", min_size=2, max_size=8).map(lambda word: f"X{word}")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(WORD, WORD, st.integers(100, 10**9)), min_size=1, max_size=6, unique_by=lambda s: s[2]
    ),
    st.permutations(range(3)),
    st.sampled_from(",;\t"),
)
def test_columns_are_read_in_any_order(students, order, delimiter):
    rows = [
        ("Name", "Student ID", "Year"),
        *((f"{last}, {first}", f"{n:010}", "2") for first, last, n in students),
    ]
    csv.writer(text := StringIO(), delimiter=delimiter).writerows([row[at] for at in order] for row in rows)
    header, *body = Sheet.read(text.getvalue().encode("utf-8-sig"), "").rows
    columns = guess_columns(header.cells, body)
    assert columns == {Field.NAME: order.index(0), Field.NUMBER: order.index(1)}
    assert [(entry.name, entry.number) for entry in read_roster(body, columns, {}).entries] == [
        (f"{first} {last}", f"{number:010}") for first, last, number in students
    ]
