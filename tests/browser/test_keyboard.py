"""A whole exam, one question at a time, by keyboard on a phone's screen."""

from playwright.sync_api import expect

from tests.support.browsing import press, sign_up, tab_to

ONE_AT_A_TIME = "from quizzes.models import Quiz; Quiz.objects.update(one_at_a_time=True)"


def test_every_question_is_reached_answered_and_submitted(site, new_page):
    page = new_page(viewport={"width": 360, "height": 700})
    sign_up(page, site.start().owner_link, "owner")
    press(page, "Try a sample quiz")
    site.run("shell", "-c", ONE_AT_A_TIME)
    page.reload()
    for position in range(1, 6):
        expect(page.locator("[data-position]:visible")).to_have_id(f"question-{position}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        if position == 2:
            tab_to(page, ".flag")
            page.keyboard.press("Enter")
        tab_to(page, "[name^=answer-]")
        page.keyboard.type(" " if position <= 3 else "0")
        tab_to(page, "#next" if position < 5 else "[value=submit]")
        page.keyboard.press("Enter")
    expect(page.get_by_text("Flagged for review: 2")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#question-2")).to_be_focused()
    tab_to(page, "#sitting [value=submit]")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    tab_to(page, "dialog [value=submit]")
    page.keyboard.press("Enter")
    expect(page.get_by_text("5 of 5 answered.")).to_be_visible()
