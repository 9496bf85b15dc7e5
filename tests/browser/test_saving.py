"""What a student's browser does when things go wrong in the middle of a quiz."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import PASSWORD, press, sign_up

SET_DEADLINE = """
from datetime import timedelta
from django.utils import timezone
from grading.models import Attempt
Attempt.objects.update(deadline=timezone.now() + timedelta(seconds={}))
"""


@pytest.fixture
def page(site, new_page):
    page = new_page()
    sign_up(page, site.start().owner_link, "owner")
    press(page, "Try a sample quiz")
    page.wait_for_url("**/attempts/**")
    return page


def field(page):
    return page.get_by_label("Your answer").first


def state(page):
    return page.locator("#save-state")


def answer(page, text):
    field(page).fill(text)
    expect(page.get_by_text(f"Read as {text}")).to_be_visible()


def test_answers_given_offline_are_sent_later_and_hold_up_the_submit(page):
    page.context.set_offline(True)
    field(page).fill("0.125")
    expect(state(page)).to_contain_text("Not saved yet")
    press(page, "Submit")
    expect(page.get_by_text("the quiz was not submitted")).to_be_visible()
    page.context.set_offline(False)
    expect(state(page)).to_contain_text("✓ Saved")
    assert "0.125" in page.request.get(page.url).text()


def test_an_answer_that_keeps_failing_holds_up_no_other(page):
    page.route("**/answers/1/", lambda route: route.fulfill(status=500))
    page.locator("[data-position='1']").get_by_role("radio").first.check()
    expect(state(page)).to_contain_text("Not saved yet")
    field(page).fill("0.125")
    expect(page.get_by_text("Read as 0.125")).to_be_visible(timeout=15_000)
    page.unroute("**/answers/1/")
    expect(state(page)).to_contain_text("✓ Saved", timeout=15_000)


def test_an_expired_sign_in_loses_nothing(page):
    page.context.clear_cookies(name="sessionid")
    field(page).fill("0.125")
    expect(state(page)).to_contain_text("Signed out")
    page.reload()
    page.get_by_label("User name").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_text("Read as 0.125")).to_be_visible()


def test_submitting_from_a_stale_tab_keeps_the_newer_answer(page):
    answer(page, "0.125")
    other = page.context.new_page()
    other.goto(page.url)
    answer(other, "0.375")
    press(page, "Submit")
    press(page, "Submit anyway")
    expect(page.locator(".option", has_text="Your answer")).to_contain_text("0.375")


def test_when_time_runs_out_the_saved_answers_are_graded(site, page):
    answer(page, "0.125")
    site.run("shell", "-c", SET_DEADLINE.format(3))
    page.reload()
    expect(page.get_by_text("Time ran out")).to_be_visible()
    expect(page.locator(".option", has_text="Your answer")).to_contain_text("0.125")


def test_an_answer_that_comes_too_late_is_reported(site, page):
    site.run("shell", "-c", SET_DEADLINE.format(-60))
    field(page).fill("0.125")
    expect(page.locator(".notice", has_text="after the attempt had ended")).to_contain_text("4: 0.125")


def test_coming_back_to_a_tab_shows_what_was_done_in_another(page):
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_role("button", name="Flag for review").first.click()
    answer(other, "0.375")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(field(page)).to_have_value("0.375")
    expect(page.get_by_role("link", name="Question 1, not answered, flagged")).to_be_visible()


def test_time_added_at_the_last_moment_keeps_the_attempt_open(site, page):
    site.run("shell", "-c", SET_DEADLINE.format(600))
    page.reload()
    site.run("shell", "-c", SET_DEADLINE.format(7200))
    answer(page, "0.125")
    expect(page.get_by_text("You have been given more time.")).to_be_visible()
    expect(page.get_by_role("timer")).to_contain_text("1:59:")
