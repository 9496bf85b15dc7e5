import csv

from playwright.sync_api import expect

from tests.support.browsing import PASSWORD, follow, press, sign_up
from tests.support.mail import Mailbox

ROSTER = b'Name,Badge,Email\n"Ray, Jo",00417,jo@example.org\n"Ng, Al",20981,'


def test_from_a_roster_to_students_who_can_sign_in(site, new_page):
    with Mailbox() as mailbox:
        site.env |= {"EMAIL_URL": f"smtp://127.0.0.1:{mailbox.port}", "EMAIL_FROM": "quiz@example.org"}
        site.start()
        teacher, student = new_page(), new_page(viewport={"width": 360, "height": 700})
        sign_up(teacher, site.owner_link, "teacher")
        course = site.api("teacher").post("courses/", json={"title": "Biology"}).json()
        teacher.goto(f"{site.url}/courses/{course['id']}/people/")
        follow(teacher, "Upload a roster")
        teacher.get_by_label("Roster file").set_input_files(
            {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER}
        )
        press(teacher, "Preview")
        teacher.get_by_text("Correct the columns").click()
        teacher.get_by_label("Student number").select_option(label="Badge (00417)")
        press(teacher, "Update the preview")
        press(teacher, "Save the roster")
        press(teacher, "Mail 1 invitation")
        expect(teacher.get_by_role("row", name="Jo Ray")).to_contain_text("invited")

        student.goto(site.url + mailbox.next_link("jo@example.org"))
        student.get_by_label("Password").fill(PASSWORD)
        press(student, "Create account")
        expect(student.get_by_text("You have joined the course.")).to_be_visible()
        with teacher.expect_download() as download:
            press(teacher, "Download the links")
        [row] = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        assert (row["name"], row["student_number"]) == ("Al Ng", "20981")

        student.context.clear_cookies()
        student.goto(site.url)
        follow(student, "Forgot your password?")
        student.get_by_label("User name or e-mail address").fill("jo@example.org")
        press(student, "Mail me a link")
        student.goto(site.url + mailbox.next_link("jo@example.org"))
        student.get_by_label("New password").fill("another quiet heron")
        press(student, "Save and sign in")
        expect(student.get_by_role("link", name="Biology Student")).to_be_visible()
