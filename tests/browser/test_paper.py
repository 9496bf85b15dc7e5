import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browsing import follow, press, sign_up
from tests.support.pdfs import text_of
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS, quiz_form


def test_an_exam_is_printed_and_its_sheets_are_typed_without_a_mouse(site, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    sign_up(page, site.start().owner_link, "owner")
    api = site.api("owner")
    course = api.post("courses/", json={"title": "Science"}).json()["id"]
    page.goto(f"{site.url}/courses/{course}/people/")
    for username in ("ana", "bo"):
        sign_up(new_page(), page.locator("#shared-link").input_value(), username)
    for question in (CAPITAL, TWO_THIRDS, {"kind": "true_false", **OTHER_KINDS["true_false"]}):
        api.post(f"courses/{course}/questions/", json=question).raise_for_status()
    form = quiz_form({"choice-any": 1, "numeric-any": 1, "true_false-any": 1})
    form["csrfmiddlewaretoken"] = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    draft = page.request.post(
        f"{site.url}/courses/{course}/quizzes/new/",
        data=urlencode(form, doseq=True),
        headers={"Content-Type": "application/x-www-form-urlencoded"},
    )
    page.goto(draft.url)
    page.get_by_role("button", name=re.compile("publish", re.IGNORECASE)).click()
    follow(page, "On paper")
    page.get_by_label("Versions").fill("1")
    press(page, "Make versions")
    with page.expect_download(timeout=90_000) as download:
        page.get_by_role("link", name="Key", exact=True).click(timeout=90_000)
    key = text_of(download.value.path())
    code = re.search("Version([A-Z]{4})", key.replace(" ", ""))[1]
    keys = re.sub(r" \(from .*?\)", "", key).partition("Key Points ")[2].split()[1:9:3]
    entries = [each.replace("True", "t") for each in keys]

    follow(page, "Type them in")
    # One person trusts the page to move on, and the other presses Enter after everything.
    for username, after in (("ana", ""), ("bo", "\n")):
        expect(page.get_by_label("Student")).to_be_focused()
        page.keyboard.type(f"{username}\n{code.lower()}{after}")
        page.keyboard.type("".join(each + (after if len(each) == 1 else "\n") for each in entries))
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text(f"Saved: {username}, 3 / 3.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
