from playwright.sync_api import expect

from tests.browser.steps import owner_with_a_course
from tests.support.browsing import follow, press, tab_to
from tests.support.notes import CELLS_FILE
from tests.support.people import OTHER_KINDS
from tests.support.site import every, finished_job


def test_every_kind_is_answered_by_keyboard_on_a_phone(site, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    api, course = owner_with_a_course(site, page)
    for kind, question in OTHER_KINDS.items():
        api.post(f"courses/{course}/questions/", json={"kind": kind, **question}).raise_for_status()
    page.goto(f"{site.url}/courses/{course}/quizzes/new/")
    page.get_by_label("Title").fill("Mixed")
    page.get_by_role("radio", name="Practice").check()
    for number, kind in enumerate(OTHER_KINDS):
        press(page, "Add a rule")
        page.locator(f"#id_rule{number + 1}-kind").select_option(kind)
    for button in ("Save and continue", "Publish", "Try it"):
        press(page, button)

    for name in ("Neon", "Argon", "True"):
        page.get_by_label(name, exact=True).press("Space")
    for text in (
        "powerhouse",
        "sodium",
        "chlorine",
        "Au",
        "Fe",
        "Pb",
        "Venus",
        "Earth",
        "Mars",
        "Jupiter",
        "Light\nscatters",
    ):
        tab_to(page, "[name^=answer-]")
        page.keyboard.type(text)
    expect(page.locator("#save-state")).to_contain_text("✓ Saved")
    page.reload()
    expect(page.locator("#answered")).to_have_text("7")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Submit", exact=True).press("Enter")
    expect(page.locator(".score")).to_contain_text("5 / 7")

    follow(page, "Back to the quiz")
    follow(page, "Mark by hand")
    press(page, "✓ Accept")
    page.get_by_label("% of the points").fill("50")
    press(page, "Save")
    expect(page.get_by_text("No answer waits")).to_be_visible()


def test_drafts_are_reviewed_by_keyboard(site, new_page):
    page = new_page()
    api, course = owner_with_a_course(site, page)
    finished_job(
        api, api.post(f"courses/{course}/notes/", files={"file": ("a.txt", CELLS_FILE)}).json()["job"]
    )
    page.goto(f"{site.url}/courses/{course}/questions/")
    questions = page.locator("article")
    expect(questions.first.locator("aside")).to_contain_text("a.txt, line 3")
    for key in "ajra":
        page.keyboard.press(key)
    expect(questions.nth(3).locator(".badge")).to_have_text("Approved")
    expect(questions.nth(4)).to_be_focused()
    statuses = [question["status"] for question in every(api, f"courses/{course}/questions/")]
    assert statuses[:5] == ["approved", "draft", "retired", "approved", "draft"]
    page.keyboard.press("e")
    page.get_by_label("Question", exact=True).fill("Reworded?")
    press(page, "Save and approve")
    expect(page.get_by_role("heading", name="Questions")).to_be_visible()
