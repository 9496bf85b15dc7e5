import httpx
from playwright.sync_api import expect

from tests.support.browsing import follow, press, sign_up


def test_a_token_is_made_and_revoked_and_the_reference_is_searched(site, new_page):
    page = new_page()
    sign_up(page, site.start().owner_link, "owner")
    page.goto(f"{site.url}/account/")
    follow(page, "API tokens")
    page.get_by_label("What is it for?").fill("Nightly sync")
    press(page, "Make a token")
    headers = {"Authorization": f"Bearer {page.get_by_label('Your new token').input_value()}"}
    assert httpx.get(f"{site.url}/api/v1/me/", headers=headers).json()["username"] == "owner"
    press(page, "Revoke")
    expect(page.get_by_text("The token no longer works.")).to_be_visible()
    assert httpx.get(f"{site.url}/api/v1/me/", headers=headers).status_code == 401

    follow(page, "API reference")
    page.get_by_label("Find a path").fill("create a quiz")
    page.locator(".reference summary:visible").click()
    follow(page, "SlotRequest")
    expect(page.locator("#shape-SlotRequest").get_by_text("only_reserved")).to_be_visible()
