from playwright.sync_api import expect

from tests.support.banks import GIFT, questions
from tests.support.browsing import follow, press, sign_up


def test_a_bank_is_imported_sat_and_exported(site, new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    sign_up(page, site.start().owner_link, "owner")
    course = site.api("owner").post("courses/", json={"title": "Science"}).json()["id"]
    page.goto(f"{site.url}/courses/{course}/questions/")
    follow(page, "Import")
    file = {"name": "water.txt", "mimeType": "text/plain", "buffer": GIFT.encode("cp1252")}
    page.get_by_label("Choose a file").set_input_files(file)
    press(page, "Import")
    expect(page.get_by_role("status")).to_contain_text("5 questions were added.")

    follow(page, "See the questions")
    follow(page, "Export")
    press(page, "Prepare the file")
    with page.expect_download() as download:
        follow(page, "Download")
    assert len(questions(download.value.path().read_bytes())) == 5

    page.goto(f"{site.url}/courses/{course}/quizzes/new/")
    page.get_by_label("Title").fill("Water")
    page.get_by_role("radio", name="Practice").check()
    press(page, "Add a rule")
    page.locator("#id_rule1-kind").select_option("cloze")
    for button in ("Save and continue", "Publish", "Try it"):
        press(page, button)
    page.get_by_role("combobox").select_option("wet")
    page.get_by_role("textbox", name="(2)").fill("0.2")
    expect(page.locator("#save-state")).to_contain_text("✓ Saved")
    page.reload()
    expect(page.get_by_role("combobox")).to_have_value("wet")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
