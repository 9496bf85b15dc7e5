from urllib.parse import urlsplit

from django.test import Client

from quizzes.models import Replay
from tests.support.calls import done, listed, person_id, refusal, upload
from tests.support.people import Person, work

ROSTER = b"Name;Student ID;E-mail;Section\nAda Byron;101;ada@example.org;Lab A\nAlan Mathison;102;;Lab B\n"


def test_a_course_is_changed_and_copied(course, teacher):
    path = f"courses/{course.id}/"
    course.small_quiz(closes_at="2031-01-10T09:00")
    changed = teacher.api("patch", path, teacher.api("get", path) | {"time_zone": "Europe/Paris"})
    assert changed == {"id": course.id, "title": "Biology", "time_zone": "Europe/Paris", "role": "instructor"}
    assert "time_zone: " in refusal(teacher, "patch", path, {"time_zone": "Paris"})
    assert "tilte: There is no such field" in refusal(teacher, "patch", path, {"tilte": "Botany"})

    copy = teacher.api("post", f"{path}copies/", {"title": "Next term", "days": 7})
    work()
    assert copy["job"] in [
        job["id"] for job in listed(teacher, f"{path}jobs/", kind="copy_course", state="done")
    ]
    [quiz] = listed(teacher, f"courses/{copy['id']}/quizzes/")
    assert (quiz["state"], quiz["closes_at"]) == ("draft", "2031-01-17T09:00:00Z")


def test_a_student_joins_by_the_link_until_it_is_replaced_or_ended(course, teacher):
    path, student = f"courses/{course.id}/join-link/", Person("newcomer")
    old, new = teacher.api("get", path)["url"], teacher.api("post", path)["url"]
    assert "no longer works" in refusal(student, "post", "courses/join/", {"code": old})
    assert student.api("post", "courses/join/", {"code": new})["role"] == "student"
    assert student.api("patch", "me/", {"name": "New Comer"}) == student.api("get", "me/")
    assert [each["name"] for each in listed(teacher, f"courses/{course.id}/people/", role="student")] == [
        "New Comer"
    ]
    done(teacher, "delete", path)
    assert teacher.api("get", path) == {"url": None}
    assert "no longer works" in refusal(Person("late"), "post", "courses/join/", {"code": new})


def test_a_person_is_changed_dropped_and_enrolled_again(course, teacher, student):
    path = f"people/{person_id(course, student)}/"
    changed = teacher.api("patch", path, {"student_number": "7", "role": "assistant"})
    assert (changed["student_number"], changed["role"]) == ("7", "assistant")
    assert teacher.api("post", f"{path}enrol/") == teacher.api("get", path)
    done(teacher, "delete", path)
    assert listed(student, "courses/") == []
    assert teacher.api("post", f"{path}enrol/")["role"] == "student"
    assert "/password/reset/" in teacher.api("post", f"{path}link/")["url"]

    [own] = listed(teacher, f"courses/{course.id}/people/", role="instructor")
    assert "needs an instructor" in refusal(
        teacher, "patch", f"people/{own['id']}/", {"role": "student", "name": "X"}
    )
    assert teacher.api("get", f"people/{own['id']}/") == own


def test_a_token_for_one_course_resets_no_password(course, teacher, student):
    path = f"people/{person_id(course, student)}/link/"
    teacher.user.tokens.update(course_id=course.id)
    assert refusal(teacher, "post", path) == "This token is limited to one course."


def test_a_roster_is_previewed_stored_and_invited(course, teacher, mailbox):
    path = f"courses/{course.id}/"
    plan = upload(teacher, f"{path}roster/", ROSTER, preview=True)
    assert [each["student_number"] for each in plan["added"]] == ["101", "102"]
    assert listed(teacher, f"{path}people/", role="student") == []

    assert upload(teacher, f"{path}roster/", ROSTER, columns=plan["columns"]) == plan
    assert [
        each["title"] for each in sorted(listed(teacher, f"{path}groups/"), key=lambda each: each["title"])
    ] == ["Lab A", "Lab B"]
    links = teacher.api("post", f"{path}invitations/", {}, headers={"Idempotency-Key": "1"})["links"]
    assert [Client().get(urlsplit(each["url"]).path).status_code for each in links] == [200, 200]
    assert not Replay.objects.exists()
    job = teacher.api("post", f"{path}invitations/mail/", {})["job"]
    work()
    assert teacher.api("get", f"jobs/{job}/")["state"] == "done"

    upload(teacher, f"{path}roster/", ROSTER.rsplit(b"Alan")[0], drop_missing=True)
    assert [each["name"] for each in listed(teacher, f"{path}people/", show="dropped")] == ["Alan Mathison"]
    assert upload(teacher, f"{path}roster/", b"\x00\x01\x02", "roster.xlsx")["detail"]


def test_a_doubtful_row_is_never_settled_by_a_guess(course, teacher):
    path, ada = f"courses/{course.id}/roster/", person_id(course, course.enrol("ab", name="Ada Byron"))
    assert "Ada Byron may be in the course already" in upload(teacher, path, ROSTER)["detail"]
    plan = upload(teacher, path, ROSTER, preview=True)
    assert [each["person"] for each in plan["doubtful"]] == [ada]
    assert "Preview it again" in upload(teacher, path, ROSTER, fingerprint="stale")["detail"]
    upload(teacher, path, ROSTER, fingerprint=plan["fingerprint"], same=[ada])
    assert teacher.api("get", f"people/{ada}/")["student_number"] == "101"


def test_someone_who_joined_takes_their_place_on_the_roster(course, teacher, student):
    place = teacher.api(
        "post", f"courses/{course.id}/people/", {"name": "Ada Byron", "student_number": "101"}
    )
    taken = teacher.api("post", f"people/{person_id(course, student)}/place/", {"person": place["id"]})
    assert (taken["username"], taken["student_number"]) == ("student", "101")


def test_groups_and_accommodations_change_a_students_terms(course, teacher, student):
    path, quiz = f"courses/{course.id}/", course.small_quiz(minutes=60)

    def minutes():
        return listed(student, f"{path}standings/")[0]["terms"]["minutes"]

    group = teacher.api("post", f"{path}groups/", {"title": "Lab"})["id"]
    assert listed(teacher, f"{path}gradebook/", group=group) == []
    assert teacher.api("patch", f"groups/{group}/", {"title": "Lab A"})["title"] == "Lab A"
    assert teacher.api("post", f"{path}groups/assign/", {"group": group, "names": ["student"]}) == {
        "count": 1
    }
    assert [row["username"] for row in listed(teacher, f"{path}gradebook/", group=group)] == ["student"]
    teacher.api("put", f"{path}accommodations/", {"group": group, "extra_percent": 50})
    assert minutes() == 90
    own = {"person": person_id(course, student), "quiz": quiz}
    granted = teacher.api("put", f"{path}accommodations/", own | {"extra_minutes": 5})
    assert (minutes(), listed(teacher, f"{path}accommodations/", **own)) == (95, [granted])
    teacher.api("put", f"{path}accommodations/", own)
    done(teacher, "delete", f"groups/{group}/")
    assert (minutes(), listed(teacher, f"{path}accommodations/")) == (60, [])


def test_ids_in_a_body_reach_no_other_course(course, teacher, student):
    other = Person("colleague", can_teach=True).create_course("Chemistry")
    quiz, stranger = other.small_quiz(), person_id(other, other.enrol("stranger"))
    question, path, own = other.list("questions")[0], f"courses/{course.id}/", course.small_quiz()
    for method, where, body in [
        ("put", f"{path}accommodations/", {"person": stranger, "extra_days": 1}),
        ("put", f"{path}accommodations/", {"person": person_id(course, student), "quiz": quiz}),
        ("post", f"{path}groups/assign/", {"group": None, "people": [stranger]}),
        ("post", f"{path}questions/review/", {"questions": [question["id"]], "status": "retired"}),
        ("post", f"{path}quizzes/", {"title": "Q", "slots": [{"question": question["id"]}]}),
        (
            "post",
            f"{path}quizzes/",
            {"title": "Q", "slots": [{"kind": "choice", "topic": question["topic_id"]}]},
        ),
        ("post", f"quizzes/{own}/regrades/", {"question": question["id"], "action": "void", "reason": "No"}),
        ("post", f"quizzes/{own}/follow-up/", {"question": question["id"]}),
    ]:
        assert "There is none here" in refusal(teacher, method, where, body), where
    assert (
        teacher.call("post", f"quizzes/{own}/copies/", {"title": "Q", "course": other.id}).status_code == 404
    )
    assert teacher.call("put", f"quizzes/{own}/excusals/{stranger}/", {}).status_code == 404
