import pytest

from grading.models import AnswerSheet, Attempt
from grading.services.timing import reopen
from quizzes.models import Event, Topic
from quizzes.services import events
from tests.support.paper import Paper


def consume(batch):
    """Writes a row for each event, as a real consumer does."""
    for event in batch:
        if event.data.get("is_bad"):
            raise ValueError
        Topic.objects.create(course_id=event.course_id, title=f"told {event.data['name']}")


def about_scores():
    rows = Event.objects.exclude(kind="job.finished").order_by("pk")
    return [(each.kind, each.data.get("cause"), each.data.get("before"), each.data["score"]) for each in rows]


def test_each_change_of_a_score_is_an_event_and_a_preview_is_none(clock, course, teacher, student):
    quiz = course.small_quiz()
    teacher.start(quiz).submit()
    sitting = student.start(quiz)
    sitting.save(2, "2/3")
    sitting.submit()
    sitting.submit()
    teacher.post(f"{sitting.path}override/", {"points": "2", "comment": "Appeal"})
    reopen(Attempt.objects.get(pk=sitting.id), 5, by=teacher.user, now=clock.now)
    assert about_scores() == [
        ("attempt.graded", None, None, "1.0000"),
        ("score.changed", "marked", "1.0000", "2.0000"),
        ("score.changed", "reopened", "2.0000", None),
    ]
    finished = Event.objects.get(kind="job.finished")
    assert (finished.course_id, finished.data["kind"], finished.data["state"]) == (
        course.id,
        "fill_pools",
        "done",
    )


def test_sheets_that_are_entered_corrected_and_taken_back_are_events(course, student):
    paper = Paper(course, course.small_quiz())
    paper.type_in("student", paper.codes[0], "-", "0.67")
    sheet = AnswerSheet.objects.get().pk
    paper.type_in("student", paper.codes[0], "-", "0.1", sheet=sheet)
    course.teacher.post(f"{paper.path}sheets/{sheet}/take-back/")
    assert about_scores() == [
        ("attempt.graded", None, None, "1.0000"),
        ("score.changed", "marked", "1.0000", "0.0000"),
        ("score.changed", "removed", "0.0000", None),
    ]


@pytest.mark.parametrize("is_bad", [False, True])
def test_each_event_is_told_once_and_a_bad_one_holds_up_no_other(clock, course, monkeypatch, is_bad):
    monkeypatch.setattr(events, "CONSUMERS", ["consume"])
    monkeypatch.setattr(events, "import_string", lambda name: consume)
    for name in "abc":
        data = {"name": name, "is_bad": is_bad and name == "b"}
        Event.objects.create(kind="job.finished", course_id=course.id, data=data)
    events.dispatch(clock.now)
    events.dispatch(clock.now)
    assert [each.title[-1] for each in Topic.objects.order_by("pk")] == list("ac" if is_bad else "abc")
    Event.objects.update(data={"name": "b"})
    clock.advance(minutes=5)
    events.dispatch(clock.now)
    assert (Topic.objects.count(), Event.objects.count()) == (3, 0)
