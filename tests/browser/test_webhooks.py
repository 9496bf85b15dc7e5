import standardwebhooks
from playwright.sync_api import expect

from tests.support.browsing import follow, press, sign_up
from tests.support.site import Site
from tests.support.webhooks import receiving


def test_a_test_message_is_sent_by_the_worker_and_the_log_follows_it(tmp_path, new_page):
    with Site(tmp_path, QUIZSITE_PRIVATE_HOSTS="127.0.0.1") as site, receiving() as receiver:
        page = new_page(viewport={"width": 360, "height": 740})
        sign_up(page, site.start("--web-processes", "1").owner_link, "owner")
        page.goto(f"{site.url}/courses/new/")
        page.get_by_label("Course title").fill("Biology")
        page.keyboard.press("Enter")
        follow(page, "Quizzes")
        follow(page, "Course settings")
        page.get_by_role("link", name="Webhooks").click()
        page.get_by_label("Address").fill(receiver.url)
        press(page, "Add")
        secret = page.get_by_role("textbox", name="Secret").input_value()

        receiver.status = 500
        press(page, "Send a test")
        expect(page.get_by_role("row").last).to_contain_text("The receiver answered 500.")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Failing")
        receiver.status = 200
        press(page, "Resend")
        expect(page.get_by_role("row").last).to_contain_text("Delivered")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert standardwebhooks.Webhook(secret).verify(*receiver.requests[-1])["type"] == "webhook.test"
