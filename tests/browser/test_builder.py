from playwright.sync_api import expect

from tests.browser.steps import owner_with_a_course
from tests.support.browsing import PASSWORD, press
from tests.support.people import CAPITAL, TWO_THIRDS


def test_a_quiz_is_built_on_a_phone_and_survives_going_offline_and_signing_out(site, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    api, course = owner_with_a_course(site, page)
    for question in (CAPITAL, TWO_THIRDS):
        api.post(f"courses/{course}/questions/", json=question).raise_for_status()
    page.goto(f"{site.url}/courses/{course}/quizzes/new/")
    page.get_by_role("radio", name="Homework").check()
    expect(page.get_by_label("Attempts", exact=True)).to_have_value("3")

    press(page, "Add a rule")
    count = page.get_by_role("spinbutton", name="Questions")
    expect(count).to_be_focused()
    count.fill("4")
    expect(page.get_by_text("the bank has only 1 question")).to_be_visible()
    count.fill("1")
    page.get_by_text("Pick fixed questions").click()
    page.get_by_label("Words").fill("share")
    press(page, "Add")
    expect(page.locator("#totals")).to_contain_text("2 questions")

    page.get_by_role("group", name="Row 2").get_by_role("button", name="Move up").press("Enter")
    first = page.get_by_role("group", name="Row 1")
    expect(first).to_contain_text("What share of 30")
    expect(first.get_by_role("button", name="Move up")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    press(page, "Save and continue")
    expect(page.get_by_text("not saved yet")).to_be_focused()
    page.get_by_label("Title").fill("Week 1")
    page.context.set_offline(True)
    press(page, "Save and continue")
    expect(page.get_by_text("The site did not answer")).to_be_visible()
    page.context.set_offline(False)
    page.context.clear_cookies(name="sessionid")
    press(page, "Save and continue")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Sign in in another tab").click()
    opened.value.get_by_label("User name").fill("owner")
    opened.value.get_by_label("Password", exact=True).fill(PASSWORD)
    press(opened.value, "Sign in")
    expect(opened.value.get_by_role("link", name="Science")).to_be_visible()

    press(page, "Save and preview")
    page.wait_for_url("**/attempts/**")
    expect(page.locator(".stem").first).to_contain_text("What share of 30")
