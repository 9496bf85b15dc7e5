import re
import subprocess
import sys

from grading.models import Attempt, PrintedVersion
from quizzes.job_handlers import perform
from quizzes.models import Job
from quizzes.services import jobs
from tests.grading.paper.printed import HEADER, letter_of
from tests.support.paper import Paper
from tests.support.pdfs import pages_of, text_of
from tests.support.people import CAPITAL, TWO_THIRDS, work


def test_each_version_is_marked_by_the_letters_printed_on_it(paper):
    key = pages_of(paper.file("key"))
    for code, key_page in zip(paper.codes, key, strict=True):
        right, wrong = (letter_of(paper, code, city) for city in ("Lima", "Quito"))
        assert f"Points 1 {right} 1 2 0.67" in key_page
        paper.upload([HEADER, ["417", "", code, right, "0,67"], ["418", "", code.lower(), wrong, "2/3"]])
        assert paper.scores() == {"ana": 2, "bo": 1}
    assert Attempt.objects.filter(mode="paper").count() == 2
    assert "since 1821" in text_of(paper.file("solutions"))
    assert "since 1821" not in text_of(paper.file("exam"))


def test_what_was_printed_outlives_an_edit_and_more_printing(course, paper):
    exam, code = paper.file("exam"), paper.codes[0]
    question = next(each for each in course.list("questions") if each["stem"] == TWO_THIRDS["stem"])
    course.teacher.post(f"/questions/{question['id']}/review/", {"status": "retired"})
    more = Paper(course, paper.quiz_id, count=3)
    assert not set(more.codes) & set(paper.codes)
    course.teacher.post(f"{paper.path}{paper.printing_id}/again/")
    work()
    assert paper.file("exam") == exam
    paper.type_in("ana", code, letter_of(paper, code, "Lima"), "0.67")
    assert paper.scores() == {"ana": 2}


def test_a_job_that_runs_twice_draws_no_more_versions(paper):
    job = Job.objects.get(kind="print")
    Job.objects.filter(pk=job.pk).update(state="waiting")
    job.refresh_from_db()
    assert jobs.claim(job)
    perform(job)
    assert [each.code for each in PrintedVersion.objects.all()] == paper.codes
    assert Job.objects.get(pk=job.pk).state == "done"


def test_printing_is_refused_for_a_draft_a_second_press_and_too_many(course):
    course.write(CAPITAL)
    order = {"count": 2, "paper": "letter"}
    assert (
        "Publish the quiz first"
        in course.teacher.post(f"/quizzes/{course.draft({'choice-any': 1})}/paper/", order).text
    )
    path = f"/quizzes/{course.publish({'choice-any': 1})}/paper/"
    assert "300" in course.teacher.post(path, order | {"count": 301}).context["form"].errors["count"][0]
    assert "<progress" in course.teacher.post(path, order).text
    assert "being made already" in course.teacher.post(path, order).text
    assert Job.objects.filter(kind="print").count() == 1


def test_missing_glyphs_are_reported_on_the_page(course):
    course.write(CAPITAL | {"stem": "Which city is \u0378?"})
    paper = Paper(course, course.publish({"choice-any": 1}))
    assert "U+0378" in course.teacher.page(paper.path)


def test_the_web_process_does_not_load_typst(tmp_path):
    script = "import sys, quizsite.wsgi, quizsite.urls; print('typst' in sys.modules)"
    environment = {"QUIZSITE_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "quizsite.settings"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "False\n"


def test_a_regrade_reaches_answer_sheets_and_the_printed_key_can_follow(course, paper):
    code, exam = paper.codes[0], paper.file("exam")
    quito = letter_of(paper, code, "Quito")
    paper.type_in("ana", code, quito, "-")
    question = next(each["id"] for each in course.list("questions") if each["stem"] == CAPITAL["stem"])
    assert "Update the key" not in course.teacher.page(paper.path)
    course.teacher.post(
        f"/quizzes/{paper.quiz_id}/regrade/{question}/?action=key&option=1", {"reason": "Slip"}
    )
    assert paper.scores() == {"ana": 1}
    assert "Update the key" in course.teacher.page(paper.path)
    course.teacher.post(f"{paper.path}{paper.printing_id}/again/")
    work()
    assert f"Points 1 {quito} 1" in pages_of(paper.file("key"))[0]
    assert paper.file("exam") == exam
    assert "Update the key" not in course.teacher.page(paper.path)


def test_sections_and_points_are_printed(course):
    course.write(CAPITAL)
    course.write(TWO_THIRDS)
    rows = [
        {"heading": "Places"},
        {"kind": "choice", "count": 1, "points": 2},
        {"heading": "Sums"},
        {"kind": "numeric", "count": 1},
    ]
    text = text_of(Paper(course, course.publish(rows, minutes=45)).file("exam"))
    assert re.search(r"2 questions · 3 points · 45 minutes.* Places 1\. Which.* Sums 2\. What", text)
