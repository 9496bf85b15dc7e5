"""The LMS is at localhost and the site at 127.0.0.1, so each is a third party to the other."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browsing import follow, press, sign_up
from tests.support.lms import Lms
from tests.support.servers import wait_until


def in_frame(page, lms, url):
    page.goto(f"{lms.url}/frame?{urlencode({'url': url})}")
    return page.frame_locator("iframe")


def new_tab(page, control):
    with page.context.expect_page() as opened:
        control.click()
    return opened.value


def test_from_registration_to_a_score_in_the_lms(site, new_page):
    site.run("demo", "--students", 1, "--no-history")
    site.start()
    with Lms().running("localhost") as lms:
        lms.enrol(tess="Instructor", ann="Learner", bob="Learner")
        owner = new_page()
        sign_up(owner, site.owner_link, "owner")
        owner.goto(f"{site.url}/lti/")
        press(owner, "Make a registration link")
        in_frame(owner, lms, lms.registration_url(owner.get_by_label("Link to send").input_value()))
        expect(owner).to_have_title("org.imsglobal.lti.close")

        teacher = new_page()
        session = site.run("shell", "--no-imports", "-c", SIGN_IN).stdout.strip()
        teacher.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        teacher.goto(
            f"{site.url}/courses/{site.api('demo-instructor').get('courses/').json()['results'][0]['id']}/"
        )
        follow(teacher, "LMS")
        code = teacher.get_by_label("This course's code").input_value()
        chooser = in_frame(teacher, lms, lms.login_url("tess", "Instructor", choosing=True))
        chooser.get_by_label("Connection code").fill(code)
        press(chooser, "Connect")
        expect(chooser.get_by_label("Midterm")).to_be_visible()
        building = new_tab(teacher, chooser.get_by_role("button", name="Build a quiz in a new tab"))
        expect(building.get_by_role("link", name="New quiz")).to_be_visible()
        chooser.get_by_label("Midterm").check()
        press(chooser, "Add")
        expect(chooser.get_by_text("Added to the course")).to_be_visible()

        student = new_page()
        frame = in_frame(student, lms, lms.login_url("ann", custom=lms.chosen[0]["custom"]))
        exam = new_tab(student, frame.get_by_role("link", name="Open Quizsite"))
        expect(frame.get_by_text("open in another tab")).to_be_visible()
        press(exam, "Start")
        exam.wait_for_url("**/attempts/**")
        attempt = exam.url.split("/")[-2]
        key = site.api("demo-instructor").get(f"attempts/{attempt}/").json()["questions"][0]
        exam.get_by_role("radio").nth([each["correct"] for each in key["options"]].index(True)).check()
        press(exam, "Submit")
        press(exam, "Submit anyway")
        wait_until(lms.grades, "the score", 30)
        assert lms.grades() == {"ann": 1}

        follow(building, "LMS")
        follow(building, "1 sent")
        expect(building.get_by_role("row", name="Ann")).to_contain_text("1 / 20")
        expect(building.get_by_role("row", name="Bob")).to_contain_text("No score yet")

        # As a whole window, as on a phone, it needs no click.
        student.goto(lms.login_url("bob", custom=lms.chosen[0]["custom"]))
        expect(student.get_by_role("button", name="Start")).to_be_visible()
    assert '"errors"' not in site.log


SIGN_IN = """
from django.test import Client
from quizsite.accounts.models import User
client = Client()
client.force_login(User.objects.get(username="demo-instructor"), "quizsite.accounts.backend.Backend")
print(client.cookies["sessionid"].value)
"""
