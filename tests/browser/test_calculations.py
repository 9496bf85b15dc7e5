from playwright.sync_api import expect

from tests.support.browsing import follow, press, sign_up


def test_writing_a_calculation_and_answering_it_with_an_ambiguous_number(site, new_page):
    page = new_page()
    sign_up(page, site.start().owner_link, "owner")
    follow(page, "New course")
    page.get_by_label("Course title").fill("Physics")
    press(page, "Create course")
    follow(page, "Calculations")
    follow(page, "Write your own")
    page.get_by_label("Formula for the answer").fill("m / (v - 2)")
    expect(page.locator("#preview")).to_contain_text("v = 2: This divides by zero")
    page.get_by_label("Formula for the answer").fill("3.145 + 0 * m * v")
    expect(page.locator("#preview")).to_contain_text("no failure")
    press(page, "Save")

    follow(page, "Quizzes")
    follow(page, "New quiz")
    page.get_by_label("Title").fill("Energy")
    press(page, "Add a rule")
    page.locator("#id_rule1-kind").select_option("numeric")
    page.get_by_role("spinbutton", name="Questions").fill("1")
    press(page, "Save and continue")
    press(page, "Publish")
    press(page, "Try it")
    page.get_by_label("Your answer").fill("3,145")
    expect(page.get_by_text("Read as 3145")).to_be_visible()
    press(page, "Submit")
    expect(page.get_by_text("Can be read two ways: 1")).to_be_visible()
    press(page, "Keep working")
    press(page, "I mean 3.145")
    expect(page.get_by_text("Read as 3.145")).to_be_visible()
    press(page, "Submit")
    expect(page.locator(".score")).to_contain_text("1 / 1")
