from playwright.sync_api import expect

from tests.browser.steps import choose_the_right_option
from tests.support.browsing import follow, press, sign_up
from tests.support.notes import CELLS_FILE


def test_from_an_empty_site_to_a_score_in_the_gradebook(site, new_page):
    owner = new_page()
    sign_up(owner, site.start().owner_link, "owner")
    press(owner, "Try a sample quiz")
    owner.get_by_role("radio").first.check()
    expect(owner.locator("#save-state")).to_contain_text("Saved")

    follow(owner, "Quizsite")
    follow(owner, "Upload notes")
    owner.get_by_label("Course title").fill("Cells")
    press(owner, "Create course")
    owner.get_by_label("Choose files").set_input_files(
        {"name": "cells.txt", "mimeType": "text/plain", "buffer": CELLS_FILE}
    )
    press(owner, "Upload")
    expect(owner.get_by_role("heading", name="6 cards")).to_be_visible()
    owner.get_by_label("Swap front and back").check()
    expect(owner.locator(".front").first).to_contain_text("The organelle")
    owner.get_by_label("Swap front and back").uncheck()
    expect(owner.locator(".front").first).to_have_text("Mitochondrion")
    press(owner, "Add to the course")
    expect(owner.get_by_text("questions are ready")).to_be_visible()
    owner.get_by_label("Notes", exact=True).fill(
        "One-vs-all: a binary classifier is trained for each class\nStratum: a group sampled on its own"
    )
    press(owner, "Read these notes")
    press(owner, "Add to the course")
    follow(owner, "Build a quiz")
    owner.get_by_label("Title").fill("Week 1")
    owner.get_by_role("radio", name="Practice").check()
    press(owner, "Add a rule")
    rule = owner.get_by_role("group", name="Row 1")
    rule.get_by_role("spinbutton", name="Questions").fill("3")
    owner.locator("#id_rule1-topic").select_option(label="Cell biology")
    press(owner, "Add a rule")
    owner.locator("#id_rule2-kind").select_option("numeric")
    owner.get_by_role("group", name="Row 2").get_by_role("spinbutton", name="Questions").fill("1")
    press(owner, "Save and continue")
    press(owner, "Approve them and publish")
    follow(owner, "Invite students")
    expect(owner.get_by_text("Students cannot reach this site")).to_be_visible()

    student = new_page(viewport={"width": 360, "height": 740})
    sign_up(student, owner.get_by_label("Link to send").input_value(), "student")
    press(student, "Start")
    for position in (1, 2, 3):
        choose_the_right_option(student.locator(f"#question-{position}"))
    student.get_by_label("Your answer").fill("1/0")
    expect(student.get_by_text("This divides by zero.")).to_be_visible()
    press(student, "Submit")
    expect(student.get_by_text("Not readable as a number: 4")).to_be_visible()
    press(student, "Keep working")
    student.get_by_label("Your answer").fill("0,5")
    student.get_by_label("Your answer").press("Enter")
    expect(student.get_by_text("Read as 0.5")).to_be_visible()
    student.reload()
    expect(student.locator(":checked")).to_have_count(3)
    assert student.evaluate("document.documentElement.scrollWidth") == 360
    press(student, "Submit")
    expect(student.locator(".score")).to_contain_text("3 / 4")
    expect(student.locator(".solution math").first).to_be_visible()
    follow(student, "Back to the course")
    expect(student.get_by_role("link", name="3 / 4")).to_be_visible()

    follow(owner, "Scores")
    expect(owner.get_by_role("row", name="student – 0 3")).to_be_visible()
