"""Spreadsheets: rosters, answer sheets, and responses from elsewhere."""

import json

from benchmarks.fuzzing.target import Target, tokens
from grading.file_analysis import analyse, as_text
from grading.response_file import read_responses
from grading.sheets.table import read_sheets
from quizsite.accounts.roster.columns import guess_columns, is_header
from quizsite.accounts.roster.entries import read_roster, usual_choices
from quizsite.accounts.roster.sheet import Sheet
from quizzes.tables import UnreadableTable

_CELLS = ', ; | " "" = sep= ( ) - . / % № a№, 0 < > <table> <tr> <td>'


def rosters() -> Target:
    def read(text: str) -> None:
        sheet = Sheet.unpacked(Sheet.read(text.encode(), "roster.csv").packed())
        has_header = is_header(sheet.rows[0])
        first, rows = sheet.rows[0].cells, sheet.rows[has_header:]
        if rows:
            columns = guess_columns(first if has_header else ("",) * len(first), rows)
            read_roster(rows, columns, usual_choices(rows, columns))

    seeds = [
        'Class list\nStudent,ID,Email,Status\n"Roe, Ann",="007",Ann <a@example.org>,active\n'
        "Bo Li,8,,dropped\n",
        "sep=;\nFirst name;Last name;Role (LMS)\nAnn;van Roe Jr.;Student\nBo;Li;Teacher\n",
        "1001\tAnn Roe\ta@example.org\n1002\tBo Li\tb@example.org\n",
        "<table><tr><th>Name</th><th>ID</th></tr><tr><td>Ann Roe</td><td>7</td></tr></table>",
    ]
    frames = ["§", "name,email\n§x,§x\n", "name,§x\nAnn,1\n"]
    return Target(read, (UnreadableTable,), seeds, tokens(f"{_CELLS} @ name email mailto: :"), frames)


def answer_sheets() -> Target:
    seeds = [
        'student number,name,version,Q1,Q2\n7,Ann Roe,AB3,B,"0,5"\n8,Bo Li,,,\n',
        "id;form;1;2\n7;AB3;B;-\n",
    ]
    return Target(
        lambda text: read_sheets(text.encode(), "sheets.csv", 2),
        (UnreadableTable,),
        seeds,
        tokens(f"{_CELLS} Q Q№, Q9999 version"),
        ["§", "name,version,Q1,Q2\n§", "name,version,Q1,Q2,§x\nAnn,A,B,C\n"],
    )


def responses() -> Target:
    def read(text: str) -> None:
        analysis = analyse(read_responses(text.encode(), "responses.csv"), blank_is_wrong=len(text) % 2 == 0)
        json.dumps(analysis, allow_nan=False)
        as_text(analysis)

    seeds = [
        "id,q1,q2,q3,total\na,1,0,1,2\nb,0,0,1,1\nc,1,1,NA,2\nd,1,1,1,3\nmean,0.7,0.5,1,2\n",
        "name;Q1;Q2\nkey;A;B|C\nAnn;A;B\nBo;B;C\nCy;A;\n",
        "Student\tQ. 1 /2.00\tQ. 2 /5\nPoints possible\t2\t5\nAnn\t1,5\t80%\nBo\t2\t-\nCy\t0\t5\n",
    ]
    frames = ["§", "q1,q2\n1,0\n0,1\n§", "q1,q2§x\n1,0\n0,1\n", "q1,q2\n1,0\n0,§x\n"]
    return Target(read, (UnreadableTable,), seeds, tokens(f"{_CELLS} q№, key NA E 9 TRUE 1,0"), frames)
