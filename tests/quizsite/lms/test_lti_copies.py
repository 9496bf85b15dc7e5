from datetime import timedelta

from django.utils import timezone

from quizsite.lms.models import Context
from quizzes.models import Course, Question, Quiz
from tests.support.lms import Visitor
from tests.support.people import work


def quiz_in(course):
    return Quiz.objects.get(course__lms_context__lms_id=course)


def test_a_course_copied_in_the_lms_works_with_its_own_scores(lms, place, sweep):
    placed, copy = place(), {"course": "c2", "link": "9"}
    placed.ann.sit(placed.quiz)
    assert "not ready yet" in placed.bob.launch(**copy).text
    waiting = placed.tess.launch(**copy)
    assert "being copied" in waiting.text
    placed.tess.launch(**copy)
    work()
    assert (
        placed.tess.browser.get(waiting.request["PATH_INFO"])["Location"] == quiz_in("c2").get_absolute_url()
    )
    placed.ann.sit(quiz_in("c2").pk, "0.1", **copy)
    placed.bob.sit(quiz_in("c2").pk, **copy)
    sweep()
    assert (lms.grades("c1-1"), lms.grades("c2-9")) == ({"ann": 1}, {"ann": 0, "bob": 1})
    assert placed.bob.browser.get(f"/quizzes/{placed.quiz}/").status_code == 404
    assert sorted(Course.objects.values_list("title", flat=True)) == ["Biology", "Course c2"]


def test_a_copy_of_a_copy_has_the_latest_edits_and_waits_for_new_dates(place):
    placed = place()
    placed.tess.launch(course="c2")
    work()
    Quiz.objects.filter(pk=quiz_in("c2").pk).update(
        title="Edited", closes_at=timezone.now() - timedelta(days=1)
    )
    placed.tess.launch(course="c3")
    work()
    assert (quiz_in("c3").title, quiz_in("c3").state, quiz_in("c3").way_in) == ("Edited", "draft", "lms")
    assert "not published this quiz yet" in placed.ann.launch(course="c3").text


def test_a_links_key_gets_another_instructor_nothing_until_the_original_grants_it(lms, course, place):
    placed = place()
    eve = Visitor(lms, "eve", "Instructor", course="c2", custom=placed.custom)
    assert "a course that you do not teach" in eve.launch().text
    work()
    assert not Question.objects.exclude(course=course.id).exists()
    asker = Context.objects.get(lms_id="c2")
    eve.post(f"/courses/{asker.course_id}/lms/", {"grant": "", "asker": asker.pk})
    assert "Eve teaches Course c2" in course.teacher.page(f"{course.path}lms/")
    course.teacher.post(f"{course.path}lms/", {"deny": "", "asker": asker.pk})
    work()
    assert Quiz.objects.count() == 1
    eve.launch()
    course.teacher.post(f"{course.path}lms/", {"grant": "", "asker": asker.pk})
    work()
    assert eve.launch().context["quiz"] == quiz_in("c2")
    assert eve.browser.get(course.path).status_code == 404


def test_a_link_copied_into_a_course_with_content_brings_only_its_quiz(place):
    placed = place()
    own = placed.tess.launch(course="c2", link="front", custom=None).context["course"]
    Quiz.objects.create(course=own, title="Own")
    copy = placed.tess.launch(course="c2").context["quiz"]
    assert (copy.course, copy.is_draft, own.quizzes.count()) == (own, True, 2)
