from random import Random

import pytest
from django.db import connection

from quizzes.cloning import clone
from quizzes.exchange import FORMATS
from quizzes.exchange.outlet import write_bank
from quizzes.kinds import from_json
from quizzes.models import Question, Slot
from tests.support.documents import unzipped
from tests.support.people import CAPITAL, TWO_THIRDS


def add_copies(course, count, subject):
    model = Question.objects.get(pk=course.write(CAPITAL)["id"])
    copies = Question.objects.bulk_create(clone(model, subject=subject(each)) for each in range(count - 1))
    return [each.pk for each in (model, *copies)]


@pytest.mark.parametrize(("page", "start"), [(1, 0), (2, 20), (3, 40), (4, 60), (99, 60)])
def test_each_page_of_the_bank_has_its_questions_in_order(course, page, start):
    ids = add_copies(course, 65, str)
    shown = course.teacher.browser.get(f"{course.path}questions/", {"page": page}).context["page"]
    assert [each.pk for each in shown] == ids[start : start + 20]


def test_a_long_question_is_stored_and_found_by_its_last_word(course):
    noise = Random(0).randbytes(4000).hex(" ", 4)
    written = course.write(CAPITAL | {"stem": f"{noise} Titicaca?"})
    found = course.teacher.browser.get(f"{course.path}questions/", {"q": "titicaca"}).context["page"]
    assert [each.pk for each in found] == [written["id"]]


def test_a_pool_has_every_subject_even_if_one_fills_nearly_all_the_bank(course, monkeypatch):
    monkeypatch.setattr("quizzes.services.pools._SAMPLE", 10)
    add_copies(course, 1300, lambda number: str(max(number, 1295)))
    slot = Slot.objects.get(quiz=course.publish([{"count": 5}]))
    assert slot.pool.values("question__subject").distinct().count() == 5


def test_sqlite_does_not_read_a_whole_course_to_find_the_questions_of_one_concept(db):
    plan = Question.objects.current().filter(course=1, concept=1).values("pk").explain()
    assert connection.vendor != "sqlite" or "(concept_id=?)" in plan


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_reads_its_questions_while_it_is_sent(course, name):
    kept = course.write(CAPITAL | {"topic": "Later", "stem": "Which city is Peru's largest?"})
    gone = course.write(CAPITAL | {"topic": "Later still"})
    response = course.teacher.call("get", f"courses/{course.id}/export/?format={name}")
    Question.objects.filter(pk=gone["id"]).delete()
    alone = write_bank(name, [from_json(kept)], {}.get, "Biology").content
    sent = response.getvalue()
    if name in ("moodle-xml", "gift", "aiken"):
        assert (b"largest" in sent, b"capital of Peru" in sent) == (True, False)
    else:
        assert unzipped(sent) == unzipped(alone)


def test_the_export_page_checks_a_long_bank_whole_only_when_asked(course):
    add_copies(course, 260, str)
    course.write(TWO_THIRDS)
    path = f"{course.path}export/?format=aiken"
    first, whole = course.teacher.page(path), course.teacher.page(f"{path}&whole=")
    assert ("250 of the first 250" in first, "only multiple choice" in first) == (True, False)
    assert ("260 questions are ready" in whole, "only multiple choice" in whole) == (True, True)
    assert course.teacher.browser.get(f"{path}&download=").getvalue().count(b"ANSWER: A") == 260


def test_nothing_is_downloaded_if_no_question_fits_the_format(course):
    course.write(TWO_THIRDS)
    assert "None of these questions fits" in course.teacher.page(
        f"{course.path}export/?format=aiken&download="
    )
    assert not course.teacher.call("get", f"courses/{course.id}/export/?format=aiken").streaming
