from playwright.sync_api import expect

from tests.browser.steps import choose_the_right_option
from tests.support.browsing import follow, press, sign_up
from tests.support.notes import CELLS_FILE


def test_from_own_notes_to_practice_and_a_mock_exam(site, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    sign_up(page, site.start().owner_link, "owner")
    follow(page, "Practise on your own notes")
    page.get_by_label("Choose files").set_input_files(
        {"name": "cells.txt", "mimeType": "text/plain", "buffer": CELLS_FILE}
    )
    press(page, "Upload")
    press(page, "Practise")
    choose_the_right_option(page.locator(".question"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("Comes back in 2 days")).to_be_visible()
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Check")).to_be_visible()
    stem = page.locator(".stem").inner_text()
    assert page.reload().request.method == "GET"
    assert page.locator(".stem").inner_text() == stem

    follow(page, "Stop")
    assert page.go_back().request.method == "GET"
    follow(page, "Stop")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.clock.install()
    page.get_by_label("Minutes").fill("5")
    press(page, "Start a mock exam")
    page.context.set_offline(True)
    page.get_by_role("radio").first.check()
    expect(page.locator("#save-state")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.locator("#save-state")).to_contain_text("Saved")
    page.reload()
    expect(page.get_by_role("radio").first).to_be_checked()
    page.clock.fast_forward("05:01")
    expect(page.locator(".score")).to_contain_text("/ 6")
