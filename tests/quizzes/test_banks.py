"""Question banks through the pages, the API and the commands."""

import json
import re
from html import unescape
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from quizzes.kinds import from_json
from quizzes.kinds.rekeying import NewKey, rekeyed
from tests.support.banks import GIFT, PNG, credits, questions
from tests.support.people import CAPITAL, work


@pytest.fixture
def imported(course):
    course.import_bank(GIFT.encode())
    return {each["kind"]: each for each in course.list("questions")}


def check(course, question, value):
    return course.teacher.api("post", f"questions/{question['id']}/check/", {"value": value})["credit"]


def edit(course, question, **changes):
    """Posts the editor as a browser would, and returns the question as it is then."""
    path = f"/questions/{question['id']}/edit/"
    form = course.teacher.browser.get(path).context["form"]
    values = {field.html_name: field.value() for field in form if field.value() and field.name != "within"}
    if within := form.initial.get("within"):
        values |= {"within_amount": within["amount"], "within_rule": within["rule"]}
    page = course.teacher.post(path, values | changes)
    return page.text, next(each for each in course.list("questions") if each["kind"] == question["kind"])


def test_the_page_reports_what_was_added_and_skipped(course):
    page = course.teacher.post(f"{course.path}banks/", {"file": SimpleUploadedFile("<b>.txt", GIFT.encode())})
    assert "<progress" in page.text
    work()
    report = course.teacher.page(page.redirect_chain[-1][0])
    assert all(
        text in report
        for text in ("5 questions were added", "No answer is marked", "&lt;b&gt;.txt", "line 13")
    )
    assert {(each["topic"], each["status"]) for each in course.list("questions")} == {
        ("Science / Water", "approved")
    }


def test_importing_again_adds_nothing_even_after_an_edit(course, imported):
    edit(course, imported["choice"], stem="Reworded?")
    again = course.import_bank(f"{GIFT}\nNew. {{T}}\n\nNew. {{T}}".encode(), "renamed.txt")
    assert (again["added"], again["known"], again["skipped"]) == (1, 5, 2)
    assert len(course.list("questions")) == 6


def test_a_course_does_not_take_its_own_export_twice(course):
    course.write(CAPITAL)
    file = course.teacher.call("get", f"courses/{course.id}/export/?format=moodle-xml")
    assert file["Content-Disposition"] == 'attachment; filename="biology.xml"'
    assert course.import_bank(file.getvalue())["known"] == 1


def test_an_unreadable_file_fails_its_job_with_the_cause(course):
    job = course.teacher.api("get", f"jobs/{course.import_bank(b'Term: meaning')['job']}/")
    assert (job["state"], "No question was found" in job["error"]) == ("failed", True)


def test_a_question_that_lacks_its_picture_is_a_draft(course):
    assert course.import_bank(rb'[html]What is <img src\="a.png">? {=a ~b}')["drafts"] == 1
    assert course.list("questions")[0]["status"] == "draft"


def test_the_api_gives_and_takes_all_of_a_questions_marking(course, imported):
    for question in imported.values():
        assert course.write(question) | {"id": 0} == question | {"id": 0}


def test_editing_keeps_weights_menus_and_tolerances(course, imported):
    for question in imported.values():
        _page, after = edit(course, question, explanation="Edited.")
        assert after | {"id": 0} == question | {"id": 0, "explanation": "Edited."}


def test_weights_can_be_edited_and_must_agree_with_the_key(course, imported):
    _page, choice = edit(course, imported["choice"], **{"weight-1": "25%"})
    assert check(course, choice, 1) == 0.25
    page, same = edit(course, imported["multiple"], **{"correct-3": "on"})
    assert ("needs a credit above 0" in page, same["id"]) == (True, imported["multiple"]["id"])
    page, _same = edit(course, imported["short"], accepted="vaporising")
    assert "is not an accepted answer" in page


def test_a_new_key_leaves_no_credit_with_the_old_one():
    boiling, state, gases, process, gaps = questions(GIFT)
    assert credits(rekeyed(boiling, NewKey(False, text="212")), "212", "100", "96") == [1, 0, 0]
    assert credits(rekeyed(boiling, NewKey(True, text="96")), "96", "100", "104") == [1, 1, 0.5]
    assert credits(rekeyed(state, NewKey(False, [1])), "ice", "snow") == [0, 1]
    assert credits(rekeyed(gases, NewKey(False, [0, 1])), ["steam", "neon"], ["argon"]) == [1, 0]
    assert credits(rekeyed(process, NewKey(False, text="boiling")), "boiling", "evaporation") == [1, 0]
    assert credits(rekeyed(gaps, NewKey(False, text="32", place=1)), ["wet", "32.5"], ["wet", "0"]) == [
        1,
        0.25,
    ]
    assert credits(rekeyed(gaps, NewKey(False, text="dry")), ["dry", "0"], ["wet", "0"]) == [1, 0.75]


def test_a_student_sits_imported_questions_and_sees_no_key_until_review(course, student, imported):
    sitting = student.start(course.publish({"choice-any": 1, "cloze-any": 1}))
    assert not re.search("weight|graded|credit|No[.]", json.dumps(sitting.questions))
    assert sitting.questions[1]["menus"] == [["dry", "wet"], []]
    assert '<option value="wet">' in student.page(sitting.path)
    sitting.save(1, sitting.option(1, "snow"))
    sitting.save(2, ["wet", "1.5"])
    assert sitting.submit()["score"] == pytest.approx(0.5 + 0.625, abs=0.01)
    assert "50% · " in student.page(sitting.path)


def test_a_gap_has_its_menu_in_practice_too(course, student):
    course.import_bank(b"Water is {1:MC:=wet~dry} and {1:SA:=clear}.")
    exercise = student.api("post", f"courses/{course.id}/practice/next/", {})
    assert exercise["questions"][0]["menus"] == [["dry", "wet"], []]


def test_options_that_refer_to_others_are_not_shuffled(course):
    course.import_bank(b"Which? {~a ~b ~c ~d ~e =None of the above}")
    quiz = course.publish({"choice-any": 1})
    for name in ("ann", "bo"):
        [question] = course.enrol(name).start(quiz).questions
        assert [each["text"] for each in question["options"]] == [*"abcde", "None of the above"]


def test_an_export_is_chosen_by_topic_filter_or_quiz(course, imported):
    course.write(CAPITAL)
    course.choose("precision")
    quiz = course.draft({"short-any": 1})
    topic = (
        course.teacher.browser.get(f"{course.path}export/").context["topics"].get(title="Written questions")
    )

    def count(query):
        return course.teacher.api("get", f"courses/{course.id}/export/?format=gift&report=true&{query}")[
            "count"
        ]

    assert [
        count(each) for each in (f"topic={topic.pk}", f"quiz={quiz}", "q=gases", "kind=numeric&variants=3")
    ] == [1, 1, 1, 4]
    assert course.teacher.call("get", f"courses/{course.id}/export/?format=gift&quiz=999").status_code == 404
    assert course.teacher.call("get", f"courses/{course.id}/export/?format=doc").status_code == 400


def test_the_export_page_lists_what_is_lost_before_the_download(course, imported):
    page = course.teacher.page(f"{course.path}export/?format=aiken")
    assert all(text in page for text in ("1 question is ready", "only multiple choice", "no partial credit"))
    link = unescape(re.search(r'href="(\?[^"]*download=)"', page)[1])
    assert (
        course.teacher.browser.get(f"{course.path}export/{link}").getvalue().decode()
        == "Which is a state of water?\nA) ice\nB) snow\nC) sand\nANSWER: A\n\n"
    )


def run(*arguments):
    out, err = StringIO(), StringIO()
    call_command(*arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_convert_prints_the_questions_and_lists_the_skipped(tmp_path):
    (bank := tmp_path / "bank.txt").write_text(GIFT)
    out, err = run("convert", bank, "--format", "json")
    assert [from_json(json.loads(line)) for line in out.splitlines()] == questions(GIFT)
    assert err.startswith("bank.txt:13: skipped")
    with pytest.raises(CommandError, match="one of the files to read"):
        run("convert", bank, "--format", "gift", "--output", bank)
    assert bank.read_text() == GIFT


def test_convert_takes_pictures_only_from_the_banks_own_folder(tmp_path):
    (folder := tmp_path / "bank").mkdir()
    for path in (folder / "in.png", tmp_path / "out.png"):
        path.write_bytes(PNG)
    (bank := folder / "bank.txt").write_text(r'[html]<img src\="in.png"> <img src\="../out.png">{T}')
    stem = json.loads(run("convert", bank, "--format", "json")[0])["stem"]
    assert re.fullmatch(r"!\[\]\(/pictures/\w+\) \(Missing picture: out.png\)", stem)


@pytest.mark.parametrize("name", ["gift", "moodle-xml", "qti12", "qti21"])
def test_generate_writes_a_bank_that_converts_back(tmp_path, name):
    run(
        "generate",
        "--calculation",
        "recall",
        "--count",
        3,
        "--seed",
        1,
        "--format",
        name,
        "--output",
        tmp_path / "out",
    )
    assert len(run("convert", tmp_path / "out", "--format", "json")[0].splitlines()) == 3
