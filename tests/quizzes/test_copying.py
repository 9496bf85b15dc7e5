from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.utils import timezone
from django.utils.module_loading import import_string

from grading.models import Attempt, Category, Placement, Scale
from quizzes.job_handlers import CHORES, perform
from quizzes.models import Concept, Course, Job, Picture, Question, Quiz
from quizzes.services import jobs
from quizzes.services.copying import course as copying
from tests.support.notes import BIOLOGY, CELLS_FILE, as_file
from tests.support.people import CAPITAL, Classroom, work

DIGEST = "ab" * 32
PICTURED = CAPITAL | {"stem": f"Which city is this? ![A map](/pictures/{DIGEST})"}


@pytest.fixture
def exam(course, student):
    """Sat, and its keys released."""
    course.teacher.post(f"{course.path}settings/", {"title": "Biology", "time_zone": "Europe/Berlin"})
    course.upload(CELLS_FILE)
    course.upload(as_file("Again", {"Ribosome": BIOLOGY["Ribosome"], "Cell": "The unit of life."}), "b.txt")
    course.write_calculation()
    Picture.objects.create(course_id=course.id, digest=DIGEST, media_type="image/png", content=b"png")
    topic = Concept.objects.filter(front="Nucleus").get().topic_id
    rows = [
        {"heading": "A"},
        {"question": course.write(PICTURED)["id"], "points": 3},
        {"count": 2, "topic": topic},
    ]
    quiz_id = course.publish([*rows, {"count": 1, "kind": "numeric"}], keys_shown="released")
    student.start(quiz_id).submit()
    course.teacher.post(f"/quizzes/{quiz_id}/release/")
    course.change(quiz_id, opens_at="2030-01-14T09:00", closes_at="2030-01-15T10:00", access_code="owl")
    return quiz_id


def copy_of(course):
    course.teacher.post(f"{course.path}copy/", {"title": "Autumn", "starts_on": "2030-09-02"})
    return Course.objects.get(title="Autumn")


def without_ids(rows):
    return [
        {name: value for name, value in row.items() if name in ("front", "back", "topic", "stem", "status")}
        for row in rows
    ]


def test_a_course_is_copied_with_its_bank_and_drafts_but_no_people(course, exam):
    copy = Classroom(course.teacher, copy_of(course).pk)
    assert course.teacher.browser.get(copy.path).status_code == 404
    work()
    assert copy.path in course.teacher.page(f"{course.path}copy/")
    for what in ("concepts", "questions"):
        assert without_ids(copy.list(what)) == without_ids(course.list(what))
    quiz = Quiz.objects.get(course=copy.id)
    assert (quiz.state, quiz.keys_shown, quiz.solutions_shown) == ("draft", "released", "released")
    assert (quiz.opens_at, quiz.closes_at) == (
        datetime(2030, 9, 2, 7, tzinfo=UTC),
        datetime(2030, 9, 3, 8, tzinfo=UTC),
    )
    assert quiz.access_code not in ("", "owl")
    assert [each.user for each in quiz.course.memberships.all()] == [course.teacher.user]
    assert bytes(quiz.course.pictures.get().content) == b"png"
    assert not Attempt.objects.filter(quiz=quiz).exists()
    assert course.teacher.post(f"/quizzes/{quiz.pk}/preview/").context["attempt"].max_score == 6
    copy.upload(CELLS_FILE)
    assert len(copy.list("concepts")) == len(course.list("concepts"))


def test_nothing_in_a_copy_points_into_the_original(course, exam):
    copy = copy_of(course)
    work()
    slots = apps.get_model("quizzes.Slot").objects.filter(quiz__course=copy)
    for row in (*copy.concepts.all(), *copy.questions.all(), *copy.notes.all(), *copy.quizzes.all(), *slots):
        linked = (getattr(row, field.name) for field in row._meta.fields if field.is_relation)
        assert {getattr(each, "course_id", copy.pk) for each in linked} == {copy.pk}
    others = {flag["other"] for concept in copy.concepts.all() for flag in concept.relations}
    assert others
    assert others <= set(copy.concepts.values_list("pk", flat=True))
    assert set(Concept.objects.filter(option_in__course=copy).values_list("course", flat=True)) == {copy.pk}


def test_a_copy_has_the_grading_scheme(course, exam):
    finals = Category.objects.create(course_id=course.id, title="Finals", weight=60)
    Placement.objects.create(quiz_id=exam, is_counted=True, category=finals)
    Scale.objects.create(course_id=course.id, shows_totals=False)
    copy = copy_of(course)
    work()
    category = Placement.objects.get(quiz__course=copy).category
    assert (category.course, category.title, category.weight) == (copy, "Finals", 60)
    assert not Scale.objects.get(course=copy).shows_totals


def test_a_copy_that_was_cut_short_starts_again(course, exam, monkeypatch):
    copy = copy_of(course)
    assert "Waiting for its turn" in course.teacher.post(f"{course.path}copy/", {"title": "Twice"}).text
    job = Job.objects.due().get()
    jobs.claim(job)
    monkeypatch.setattr(copying, "enrol", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        perform(job)
    monkeypatch.undo()
    jobs.record_crash(job)
    work()
    assert copy.questions.count() == Question.objects.current().filter(course=course.id).count()
    assert (copy.quizzes.count(), copy.memberships.count()) == (1, 1)


def do_chores():
    for chore in CHORES:
        import_string(chore)(timezone.now())


def test_a_copy_that_fails_shows_its_error_and_leaves_nothing_behind(course, exam, monkeypatch):
    models = (Course, Quiz, Question, Concept, Picture)
    before = [model.objects.count() for model in models]
    copy = copy_of(course)
    monkeypatch.setattr(copying, "enrol", lambda *arguments: 1 / 0)
    while job := Job.objects.due().filter(kind="copy_course").first():
        do_chores()
        jobs.claim(job)
        with pytest.raises(ZeroDivisionError):
            perform(job)
        jobs.record_crash(job)
    assert copy.questions.exists()
    do_chores()
    do_chores()
    work()
    assert [model.objects.count() for model in models] == before
    assert Job.objects.get(kind="discard_copy").state == "done"
    assert "stopped unexpectedly" in course.teacher.page(f"{course.path}copy/")


def test_a_copy_that_has_its_instructor_stays_even_if_its_job_then_fails(course):
    copy = copy_of(course)
    work()
    Job.objects.filter(kind="copy_course").update(state="failed")
    do_chores()
    work()
    assert "Autumn" in course.teacher.page(copy.get_absolute_url())


def test_a_copied_exam_hides_its_keys_again(course, exam):
    form = {"title": "Resit", "course": course.id, "starts_on": "2030-01-21"}
    course.teacher.post(f"/quizzes/{exam}/copy/", form)
    copy = Quiz.objects.get(title="Resit")
    assert (copy.is_draft, copy.keys_shown, copy.closes_at.day) == (True, "released", 22)
    columns = ("section", "question", "topic", "kind", "count", "points")
    assert list(copy.slots.values_list(*columns)) == list(
        Quiz.objects.get(pk=exam).slots.values_list(*columns)
    )


def test_a_quiz_copied_to_another_course_takes_its_fixed_questions_along_once(course, exam):
    other = course.teacher.create_course("Other")
    form = {"title": "Resit", "course": other.id, "starts_on": "2030-01-21"}
    for _twice in range(2):
        page = course.teacher.post(f"/quizzes/{exam}/copy/", form).text
    assert "Cell biology: the bank has no question" in page
    assert [each["stem"] for each in other.list("questions")] == [PICTURED["stem"]]
    assert Picture.objects.filter(course=other.id, digest=DIGEST).exists()


def test_a_quiz_is_not_copied_into_a_course_that_one_does_not_teach(course, exam):
    foreign = Course.objects.create(title="Foreign")
    course.teacher.post(
        f"/quizzes/{exam}/copy/", {"title": "X", "course": foreign.pk, "starts_on": "2030-01-21"}
    )
    assert not foreign.quizzes.exists()
