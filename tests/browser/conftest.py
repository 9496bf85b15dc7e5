import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import program

expect.set_options(timeout=30_000)


@pytest.fixture
def new_page():
    """Opens a page with its own cookies. A script error or a blocked resource fails the test."""
    executable = program("chromium", "Chromium")
    problems = []

    def open_page(**options):
        page = browser.new_context(**options).new_page()
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        # pytest shows these if the test fails.
        page.on("response", lambda response: response.status >= 400 and print(response.status, response.url))
        page.on("requestfailed", lambda request: print(request.failure, request.url))
        page.on("crash", lambda page: print("crashed at", page.url))
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=executable,
            args=["--disable-background-networking", "--test-third-party-cookie-phaseout"],
        )
        yield open_page
        browser.close()
    assert problems == []
