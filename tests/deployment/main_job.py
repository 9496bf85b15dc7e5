"""What the site is for, done over HTTP against a running site."""

import re

import httpx

from tests.support.notes import BIOLOGY, CELLS_FILE
from tests.support.site import every, finished_job

OWNER = {"name": "The owner", "username": "owner", "password": "seven quiet herons"}


class Browser(httpx.Client):
    def __init__(self, url, **options):
        super().__init__(base_url=url, follow_redirects=True, timeout=60, **options)

    def submit(self, path, fields, headers=None):
        """Posts as a form on one of the site's pages would. An earlier page has set the CSRF cookie."""
        origin = {"Origin": str(self.base_url).rstrip("/")}
        form = fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        return self.post(path, data=form, headers=origin | (headers or {}))

    def become_owner(self, link):
        self.get(link).raise_for_status()
        return self.submit(link, OWNER).raise_for_status()


def new_course(api):
    return api.post("courses/", json={"title": "Biology"}).raise_for_status().json()["id"]


def upload(api, course, content=CELLS_FILE, name="cells.txt"):
    """Returns the job's id."""
    sent = api.post(f"courses/{course}/notes/", files={"file": (name, content)})
    return sent.raise_for_status().json()["job"]


def assert_notes_became_questions(api, course, job):
    assert finished_job(api, job)["state"] == "done"
    assert {concept["front"] for concept in every(api, f"courses/{course}/concepts/")} == set(BIOLOGY)
    assert {question["concept"] for question in every(api, f"courses/{course}/questions/")} == set(BIOLOGY)


def assert_midterm_is_graded(site, instructor, username):
    """The student answers 17 of the 20 questions rightly, and leaves the rest."""
    with site.api(username) as student:
        [course] = every(student, "courses/")
        [quiz] = every(student, f"courses/{course['id']}/quizzes/")
        assert quiz["title"] == "Midterm"
        started = student.post(f"quizzes/{quiz['id']}/attempts/").raise_for_status().json()
        attempt = f"attempts/{started['id']}/"
        for question in instructor.get(attempt).json()["questions"][:17]:
            keys = [option["correct"] for option in question.get("options") or []]
            value = keys.index(True) if keys else question["answer"]
            student.put(f"{attempt}answers/{question['position']}/", json={"value": value}).raise_for_status()
        assert student.post(f"{attempt}submit/").json()["score"] == 17
    scores = {
        row["username"]: row["scores"] for row in every(instructor, f"courses/{course['id']}/gradebook/")
    }
    assert scores[username] == {str(quiz["id"]): 17}


def assert_pages_are_whole(site):
    with Browser(site.url) as browser:
        home = browser.become_owner(site.owner_link)
        assets = re.findall(r'"(/static/[^"]+)"', home.text)
        assert any(asset.endswith(".css") for asset in assets)
        for asset in assets:
            assert browser.get(asset).raise_for_status().content


def do_main_job(site):
    assert_pages_are_whole(site)
    site.run("demo", "--students", 2)
    with site.api("demo-instructor") as instructor:
        course = new_course(instructor)
        assert_notes_became_questions(instructor, course, upload(instructor, course))
        assert_midterm_is_graded(site, instructor, "demo-student-1")
