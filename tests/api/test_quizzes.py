from datetime import datetime, timedelta

import pytest

from grading.models import Outage
from tests.support.calls import done, listed, person_id, refusal, upload
from tests.support.people import CAPITAL, TWO_THIRDS, work


@pytest.fixture
def quiz(course):
    return f"quizzes/{course.small_quiz(minutes=30, keys_released=False)}/"


@pytest.fixture
def sitting(quiz, student, clock):
    sitting = student.start(quiz.split("/")[1])
    sitting.save(1, sitting.option(1, "Quito"))
    sitting.api_path = f"attempts/{sitting.id}/"
    return sitting


def test_a_quiz_from_draft_to_release(course, teacher, student):
    fixed, _numeric = course.write(CAPITAL)["id"], course.write(TWO_THIRDS)
    plan = teacher.api(
        "post", f"courses/{course.id}/quizzes/proposal/", {"minutes": 10, "slots": [{"question": fixed}]}
    )
    assert [slot["kind"] for slot in plan["slots"]] == ["choice", "numeric"]
    settings = {"title": "Week 1", "purpose": "homework", "access_code": "sesame", "scores_shown": "released"}
    draft = teacher.api("post", f"courses/{course.id}/quizzes/", settings | plan)
    path = f"quizzes/{draft['id']}/"
    assert (draft["attempts_allowed"], draft["keys_shown"]) == (3, "closed")
    assert student.call("get", path).status_code == 404
    assert "not been published" in refusal(teacher, "post", f"{path}close/")

    teacher.api(
        "patch", path, {"slots": [{"question": fixed, "points": 2.5}, {"kind": "numeric", "count": 2}]}
    )
    assert len(teacher.api("get", f"{path}readiness/")["shortfalls"]) == 1
    assert "cannot fill" in refusal(teacher, "post", f"{path}publish/")
    teacher.api("patch", path, {"slots": [{"question": fixed, "points": 2.5}, {"kind": "numeric"}]})
    assert teacher.api("post", f"{path}preview/")["max_score"] == 3.5
    assert teacher.api("post", f"{path}publish/")["state"] == "publishing"
    work()
    assert teacher.api("patch", path, teacher.api("get", path) | {"minutes": 20})["minutes"] == 20
    assert "published already" in refusal(teacher, "patch", path, {"slots": [{"kind": "numeric"}]})

    attempt = student.api("post", f"{path}attempts/", {"code": "sesame"})["id"]
    student.api("put", f"attempts/{attempt}/answers/2/", {"value": "2/3"})
    student.api("post", f"attempts/{attempt}/submit/")

    def seen():
        [standing] = listed(student, f"courses/{course.id}/standings/")
        grades = student.api("get", f"courses/{course.id}/grades/")
        return standing["attempts"][0]["score"], grades["quizzes"][0]["score"], grades["total"] is not None

    assert seen() == (None, None, False)
    for where in (path, f"courses/{course.id}/quizzes/", f"courses/{course.id}/standings/"):
        assert not {"sesame", "slots"} & set(student.call("get", where).text.split('"'))
    assert teacher.api("post", f"{path}close/")["state"] == "closed"
    assert teacher.api("post", f"{path}reopen/")["state"] == "open"
    teacher.api("post", f"{path}release/", {"keys": False})
    assert seen() == (1, 1, True)
    assert "answer" not in student.api("get", f"attempts/{attempt}/")["questions"][1]

    assert teacher.api("get", f"{path}report/", {"question": fixed})["students"] == 1
    assert teacher.api("post", f"{path}follow-up/", {"question": fixed})["purpose"] == "practice"
    done(teacher, "delete", f"quizzes/{teacher.api('post', f'{path}copies/', {'title': 'Week 2'})['id']}/")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"closes_at": "2031-05-17T09:00"}, "closes_at: Give the time with its zone"),
        ({"closes_at": "9999-05-17T09:00Z"}, "closes_at: Check the year"),
        ({"opens_at": "2031-05-17T09:00Z", "closes_at": "2031-05-17T10:00+02:00"}, "close after it opens"),
        ({"time_limit": 5}, "time_limit: There is no such field"),
        ({"state": "closed"}, "state: There is no such field"),
    ],
)
def test_a_setting_that_would_mislead_is_refused(teacher, quiz, change, cause):
    assert cause in refusal(teacher, "patch", quiz, change)


def test_flags_time_and_late_answers(teacher, student, quiz, sitting, clock):
    path = sitting.api_path
    done(student, "put", f"{path}flags/2/")
    assert sitting.read()["questions"][1]["flagged"]
    done(student, "delete", f"{path}flags/2/")
    assert teacher.api("post", f"{quiz}time/", {"minutes": 5}) == {"count": 1}
    teacher.api("post", f"{path}time/", {"minutes": 5})
    outage = Outage.objects.create(began_at=clock.now, ended_at=clock.now + timedelta(minutes=3))
    assert [each["minutes"] for each in listed(teacher, f"{quiz}outages/")] == [3]
    assert teacher.api("post", f"{quiz}outages/{outage.pk}/", {"give_time_back": True}) == {"count": 1}
    [row] = listed(teacher, f"{quiz}progress/", state="in_progress")
    assert (row["answered"], datetime.fromisoformat(row["deadline"])) == (
        1,
        clock.now + timedelta(minutes=43),
    )

    clock.now += timedelta(hours=1)
    assert sitting.save(2, "2/3").status_code == 409
    [late] = listed(student, f"{path}late-saves/")
    assert "can be reopened" in refusal(teacher, "post", f"{path}time/", {"minutes": 5})
    assert teacher.api("post", f"{path}late-saves/", {"saves": [late["id"]]})["score"] == 1
    assert teacher.api("post", f"{path}reopen/", {"minutes": 5})["state"] == "open"
    assert [each["save"]["outcome"] for each in listed(teacher, f"{path}timeline/") if each["save"]] == [
        "saved",
        "accepted",
    ]


def test_a_request_leads_to_a_regrade_and_marks_by_hand(course, teacher, student, quiz, sitting):
    path = sitting.api_path
    sitting.submit()
    done(student, "post", f"{path}reports/", {"position": 1, "text": "Unclear."})
    [report] = course.list("reports")
    done(teacher, "delete", f"questions/{report['question']}/reports/")
    assert course.list("reports") == []
    asked = student.api("post", f"{path}regrade-requests/", {"position": 1, "text": "Quito is right."})
    assert listed(teacher, f"{quiz}regrade-requests/", answered="false") == [asked]
    teacher.api("post", f"{path}regrade-requests/1/reply/", {"text": "We shall see."})
    assert listed(student, f"{path}regrade-requests/")[0]["reply"] == "We shall see."

    assert report["question"] in [each["question"] for each in listed(teacher, f"{quiz}questions/")]
    plan = {"question": report["question"], "action": "accept", "options": [1], "reason": "Taught so."}
    preview = teacher.api("post", f"{quiz}regrades/preview/", plan)
    assert ([each["after"] for each in preview["changes"]], sitting.read()["score"]) == ([1], 0)
    assert teacher.api("post", f"{quiz}regrades/", plan) == preview
    assert [each["reason"] for each in listed(teacher, f"{quiz}regrades/")] == ["Taught so."]
    assert teacher.api("put", f"{path}marks/2/", {"points": 0.25})["score"] == 1.25
    assert teacher.api("put", f"{path}score/", {"points": 2, "comment": "Oral exam."})["score"] == 2
    assert teacher.api("put", f"{path}score/", {"points": None})["score"] == sitting.read()["score"] == 1.25


def test_an_essay_is_marked(course, teacher, student):
    sitting = student.start(quiz := course.quiz_of("essay"))
    sitting.save(1, "Scattering.")
    sitting.submit()
    [text] = listed(teacher, f"quizzes/{quiz}/marking/", marked="false")
    done(teacher, "post", f"quizzes/{quiz}/marking/", {"id": text["id"], "percent": 80})
    assert (sitting.read()["score"], listed(teacher, f"quizzes/{quiz}/marking/")[0]["percent"]) == (0.8, 80)


def test_the_scheme_and_excusals_make_the_grade(course, teacher, student, quiz, sitting):
    path, person = f"courses/{course.id}/", person_id(course, student)
    sitting.save(2, "2/3")
    sitting.submit()
    categories = [{"title": "Exams", "weight": 60, "takes": "exam"}, {"title": "Labs", "weight": 40}]
    labs = teacher.api("put", f"{path}scheme/categories/", {"categories": categories})["categories"][1]["id"]
    letters = [{"letter": "P", "least": 50}, {"letter": "F", "least": 0}]
    assert "must start at 0" in refusal(teacher, "put", f"{path}scheme/letters/", {"letters": letters[:1]})
    teacher.api("put", f"{path}scheme/letters/", {"letters": letters})
    assert teacher.api("put", f"{quiz}placement/", {"counted": True, "category": labs}) == teacher.api(
        "get", f"{path}scheme/"
    )
    grades = student.api("get", f"{path}grades/")
    assert (grades["categories"], grades["total"], grades["letter"]) == ({"Exams": None, "Labs": 50}, 50, "P")
    assert course.list("gradebook/topics")[0]["topics"][0]["share"] == 0.5

    teacher.api("patch", f"{path}scheme/", {"shows_totals": False})
    assert student.api("get", f"{path}grades/") == grades | {"categories": {}, "total": None, "letter": None}
    done(teacher, "delete", f"{quiz}placement/")
    done(teacher, "put", f"{quiz}excusals/{person}/", {"reason": "Ill"})
    assert [(each["person"], each["reason"]) for each in course.list("excusals")] == [(person, "Ill")]
    assert teacher.api("get", f"people/{person}/grades/")["total"] is None
    done(teacher, "delete", f"{quiz}excusals/{person}/")
    assert teacher.api("get", f"people/{person}/grades/")["categories"] == {"Exams": 50, "Labs": None}

    student.start(course.publish({"numeric-any": 1})).submit()
    assert [each["person"] for each in course.list("gradebook/behind")] == [person]


def test_an_exam_on_paper(course, teacher, student, quiz):
    printing = teacher.api("post", f"{quiz}printings/", {"count": 1})["id"]
    work()
    assert teacher.call("get", f"{quiz}printings/{printing}/files/key/").content.startswith(b"%PDF")
    assert teacher.api("post", f"{quiz}printings/{printing}/again/")["files"] == ["exam"]
    [code] = listed(teacher, f"{quiz}printings/")[0]["codes"]

    typed = {"student": "student", "code": code, "entries": ["-", "0.5"]}
    assert "Q2" in refusal(teacher, "post", f"{quiz}sheets/", typed | {"entries": ["A"]})
    assert "only 2 questions" in refusal(
        teacher, "post", f"{quiz}sheets/", typed | {"entries": ["A", "1", "B"]}
    )
    sheet = teacher.api("post", f"{quiz}sheets/", typed)
    assert "already" in refusal(teacher, "post", f"{quiz}sheets/", typed)
    assert teacher.api("put", f"{quiz}sheets/{sheet['id']}/", {"entries": ["-", "2/3"]})["score"] == 1
    done(teacher, "delete", f"{quiz}sheets/{sheet['id']}/")
    synced = teacher.api("get", f"courses/{course.id}/attempts/", {"updated_since": sheet["changed_at"]})
    assert (synced["results"], synced["removed"]) == ([], [sheet["attempt"]])

    header = teacher.call("get", f"{quiz}sheets/template/", {"format": "csv"}).getvalue().splitlines()[0]
    file = header + f"\n,student,,{code},-,0.67\n,nobody,,{code},-,1\n".encode()
    preview = upload(teacher, f"{quiz}sheets/upload/", file, preview=True)
    assert ([each["score"] for each in preview["entered"]], preview["refused"][0]["row"]) == ([1], 3)
    assert course.list("attempts") == []
    assert upload(teacher, f"{quiz}sheets/upload/", file) == preview
    assert [each["score"] for each in listed(teacher, f"{quiz}sheets/")] == [None, 1]
