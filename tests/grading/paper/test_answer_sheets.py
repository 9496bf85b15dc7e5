import re
from io import BytesIO

import pytest
from openpyxl import load_workbook

from grading.models import AnswerSheet, Attempt, ScoreChange
from quizzes.calculations.problems import PROBLEMS
from tests.grading.paper.printed import HEADER, letter_of, printed
from tests.support.accounts import upload_roster
from tests.support.paper import Paper
from tests.support.pdfs import text_of
from tests.support.people import OTHER_KINDS, work


def problems_in(response):
    return {row.typed.row: " ".join(problems) for row, problems in response.context["refused"]}


def test_every_kind_is_marked(course, students):
    for kind, question in OTHER_KINDS.items():
        course.write({"kind": kind, **question})
    quiz_id = course.publish({f"{kind}-any": 1 for kind in OTHER_KINDS})
    paper = Paper(course, quiz_id)
    [code] = paper.codes
    text = printed(paper, code)
    orders = {"multiple": "Neon Argon", "matching": "Au Fe Pb", "ordering": "Venus Earth Mars Jupiter"}
    entries = {
        kind: "".join(letter_of(paper, code, each) for each in orders[kind].split()) for kind in orders
    }
    entries |= {"true_false": "t", "short": "Mitochondria", "cloze": "sodium; chlorine", "essay": "0.5"}
    in_turn = sorted(OTHER_KINDS, key=lambda kind: text.index(OTHER_KINDS[kind]["stem"][:7]))
    assert "Saved: Ana Núñez (00417), 6.5 / 7." in paper.type_in("417", "", *map(entries.get, in_turn)).text
    assert paper.scores() == {"ana": 6.5}


def test_the_parts_of_a_problem_are_numbered_as_in_the_key(course, students):
    course.choose(next(iter(PROBLEMS)))
    work()
    paper = Paper(course, course.publish({"parts-any": 1}))
    assert "For questions 1 to 3" in text_of(paper.file("exam"))
    keys = re.findall(r"\b[123] ([\d.]+) \(from", text_of(paper.file("key")))
    paper.type_in("ana", paper.codes[0], *keys)
    assert paper.scores() == {"ana": 3}


def test_a_preview_shows_scores_and_saves_nothing(paper):
    response = paper.preview([HEADER, ["417", "", paper.codes[0], "", "67%"]])
    assert "1 / 2" in response.text
    assert "1 empty cell" in response.text
    assert not Attempt.objects.exists()
    assert not AnswerSheet.objects.exists()


def test_uploading_again_corrects_and_records_the_change(paper, students):
    code = paper.codes[0]
    rows = [HEADER, ["417", "", code, "-", "0.33"], ["418", "", code, "-", "0.67"]]
    paper.upload(rows)
    assert "Nothing would change" in paper.preview(rows).text
    rows[1][-1], rows[2][-1] = "0.67", "0.670"
    assert "Question 2: 0.33 → 0.67" in paper.preview(rows).text
    assert paper.scores() == {"ana": 0, "bo": 1}
    paper.upload(rows)
    paper.upload(rows)
    assert paper.scores() == {"ana": 1, "bo": 1}
    assert Attempt.objects.count() == 2
    change = ScoreChange.objects.get()
    assert (change.before, change.after, change.by.username) == (0, 1, "teacher")
    assert "0.33" not in students["ana"].page(change.attempt.get_absolute_url())


def test_bad_rows_are_reported_and_the_good_ones_saved(course, paper):
    code = paper.codes[0]
    for username in ("cy", "di", "ed", "flo", "gus"):
        course.enrol(username)
    response = paper.upload(
        [
            ["Student", "Form", "1", "2"],
            ["417", code, "-", "0.67"],
            ["418", code, "E", "2027-02-03"],
            ["Bo Li", code, "A", "1"],
            ["Anna Nunez", code, "A", "1"],
            ["cy", f"{code[:3]}A", "A", "1"],
            ["di", code, "A", "0", "67"],
            ["ed", code, "", ""],
            ["flo", code, "A", "1"],
            ["FLO", code, "B", "1"],
            ["bo2", "", "", ""],
            ["gus", code, "1", "0", ""],
        ]
    )
    problems = problems_in(response)
    expected = {
        3: "Q1 “E”: The options are A to D. Q2 “2027-02-03”: A spreadsheet has made a date",
        4: "Bo Li (00418) or Bo Li (bo2)",
        5: "Did you mean Ana Núñez (00417)?",
        6: f"Did you mean {code}",
        7: "more cells than the header",
        8: "no responses",
        9: "rows 9, 10",
        10: "rows 9, 10",
        12: "more cells than the header",
    }
    assert problems.keys() == expected.keys()
    assert all(expected[row] in problems[row] for row in expected), problems
    assert paper.scores() == {"ana": 1}


@pytest.mark.parametrize(
    ("number", "name", "outcome"),
    [
        ("", "NUNEZ, ana", "ana"),
        ("417", "Ana M. Nunes", "ana"),
        ("４１７", "Ａｎａ", "ana"),
        ("0418", "Bo Li", "bo"),
        ("418", "Ana Núñez", "different students"),
        ("418", "Carl Smith", "not of “Carl Smith”"),
        ("999", "Ana Núñez", "does not have the number 999"),
        ("", "", "whose sheet"),
        ("", "teacher", "No student"),
    ],
)
def test_number_and_name_must_agree(paper, number, name, outcome):
    response = paper.upload([HEADER, [number, name, paper.codes[0], "-", "0.67"]])
    assert list(paper.scores()) == [outcome] or (outcome in problems_in(response)[2] and not paper.scores())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"name,version,Q1\nAna,BBBB,A\n", "no column for: Q2"),
        (b"who,version,Q1,Q2\nAna,BBBB,A,1\n", "No column says who"),
        (b"name,version,Q1,Q2,Question 2\nAna,BBBB,A,1,1\n", "Q2, Question 2"),
        (b"name,version,Q1,Q2\nAna,,,\n", "No row has a version"),
        (b"name,version,Q1,Q2\n" + b"Ana,BBBB,A,1\n" * 2001, "more than 2000 rows"),
        (b"x" * (5 * 2**20 + 1), "more than 5 MB"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_used_says_why(paper, content, message):
    assert message in str(paper.preview(content).context["problem"])


def test_a_file_as_excel_saves_it_in_europe(paper):
    header = "Last name;First name;Version;Question 1;Question 2"
    text = f"Midterm\r\n\r\n{header}\r\nNúñez;Ana;{paper.codes[0]};;0,67\r\n"
    paper.upload(text.encode("cp1252"))
    assert paper.scores() == {"ana": 1}


def test_both_templates_can_be_filled_in_and_uploaded(course, paper):
    course.enrol("eve", name="=1+1")
    path = f"{paper.path}sheets/template/"
    workbook = load_workbook(BytesIO(course.teacher.browser.get(path).getvalue()))
    sheet = workbook.active
    assert [cell.value for cell in sheet[3][:3]] == ["00417", "ana", "Ana Núñez"]
    assert (sheet["C2"].data_type, sheet.column_dimensions["D"].number_format) == ("s", "@")
    sheet["D3"], sheet["F3"] = paper.codes[0], 2 / 3
    workbook.save(file := BytesIO())
    paper.upload(file.getvalue(), "responses.xlsx")
    assert paper.scores() == {"ana": 1}
    rows = paper.template()
    assert rows[1][2] == "'=1+1"
    rows[1][3:] = paper.codes[1], "-", "2/3"
    paper.upload(rows)
    assert paper.scores() == {"ana": 1, "eve": 1}


def test_the_page_keeps_what_was_typed_and_overwrites_no_sheet(paper):
    code = paper.codes[0]
    refused = paper.type_in("ana", code, "", "two-ish")
    assert refused.context["problems"].keys() == {1, 2}
    assert 'value="two-ish"' in refused.text
    assert paper.scores() == {}
    paper.type_in("Ana Núñez (00417)", code, "-", "0.67")
    assert "has an answer sheet already" in paper.type_in("ana", code, "-", "0.1").text
    assert paper.scores() == {"ana": 1}
    paper.type_in("", code, letter_of(paper, code, "Lima"), "0.67", sheet=AnswerSheet.objects.get().pk)
    assert paper.scores() == {"ana": 2}


def test_a_sheet_entered_for_the_wrong_student_is_taken_back(paper):
    paper.type_in("ana", paper.codes[0], "-", "0.67")
    sheet = AnswerSheet.objects.get().pk
    assert 'value="0.67"' in paper.teacher.post(f"{paper.path}sheets/{sheet}/take-back/").text
    assert paper.scores() == {}
    assert "Ana Núñez: 1 / 2" in paper.type_in("bo", paper.codes[0], "-", "0.67", sheet=sheet).text
    assert paper.scores() == {"bo": 1}


def test_an_essay_without_points_waits_and_keeps_the_mark_that_it_is_given(course, students):
    paper = Paper(course, course.quiz_of("essay", "short"))
    code = paper.codes[0]
    is_first = printed(paper, code).index("Why") < printed(paper, code).index("Which")

    def upload(essay, short):
        entries = [essay, short] if is_first else [short, essay]
        paper.upload([HEADER, ["417", "", code, *entries], ["418", "", code, *entries]])

    upload("", "-")
    assert [attempt.waiting for attempt in Attempt.objects.all()] == [1, 1]
    marking = f"/quizzes/{paper.quiz_id}/marking/"
    groups = course.teacher.browser.get(marking).context["page"]
    [group] = (each for each in groups if "Ana" in each.text)
    course.teacher.post(marking, {"group": group.id, "percent": 50})
    upload("", "mitochondria")
    assert paper.scores() == {"ana": 1.5, "bo": 1}
    upload("1", "mitochondria")
    upload("", "mitochondria")
    assert paper.scores() == {"ana": 2, "bo": 2}


def test_a_sheet_is_one_more_attempt_beside_one_made_online(paper, students):
    students["ana"].start(paper.quiz_id).submit()
    rows = [HEADER, ["417", "", paper.codes[0], "-", "0.67"], ["418", "", paper.codes[0], "-", "0.67"]]
    assert paper.preview(rows).text.count("also made an attempt online") == 1
    paper.upload(rows)
    assert paper.scores() == {"ana": 1, "bo": 1}
    assert students["bo"].call("post", f"quizzes/{paper.quiz_id}/attempts/").status_code == 409


def test_a_student_who_is_only_on_the_roster_can_be_marked(course, paper):
    upload_roster(course, b"Student ID,Name,Email\n0099,Kim Park,kim@example.org\n")
    rows = paper.template()
    assert rows[-1][:3] == ["0099", "kim@example.org", "Kim Park"]
    rows[-1][3:] = paper.codes[0], "-", "2/3"
    paper.upload(rows)
    assert list(paper.scores().values()) == [1]
