"""Steps that several tests take in the browser."""

from tests.support.browsing import sign_up
from tests.support.notes import BIOLOGY


def owner_with_a_course(site, page):
    sign_up(page, site.start().owner_link, "owner")
    api = site.api("owner")
    course = api.post("courses/", json={"title": "Science"}).json()["id"]
    return api, course


def choose_the_right_option(question):
    stem = question.locator(".stem").inner_text().lower()
    for term, definition in BIOLOGY.items():
        for asked, answer in ((term, definition), (definition, term)):
            if asked.lower().rstrip(".") in stem:
                return question.get_by_label(answer.rstrip(".")).check()
    raise AssertionError(stem)
