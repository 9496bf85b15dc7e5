"""What Chromium fetches for the exam page with an empty cache: python -m benchmarks.cold_page"""

import statistics
import tempfile

from playwright.sync_api import Browser, sync_playwright

from benchmarks.client import browsers, midterm, report
from tests.support.servers import program
from tests.support.site import Site

# Each has another draw, and figures differ in size.
STUDENTS = 30


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        site.run("demo", "--students", STUDENTS, "--no-history")
        _course, quiz = midterm(site.start().api("demo-instructor"))
        chromium = playwright.chromium.launch(
            executable_path=program("chromium", "Chromium"), args=["--disable-background-networking"]
        )
        loads = [
            fetched(chromium, str(student.post(f"/quizzes/{quiz}/start/").url), student.cookies["sessionid"])
            for student in browsers(site, [f"demo-student-{number + 1}" for number in range(STUDENTS)])
        ]
    sizes = [sum(each) / 1000 for each in loads]
    report(
        "the exam page, cold, with headers",
        f"{max(map(len, loads))} requests; median {statistics.median(sizes):.0f} KB, most {max(sizes):.0f}",
    )


def fetched(chromium: Browser, url: str, session: str) -> list[int]:
    """The bytes that each response took."""
    with chromium.new_context() as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page, finished = context.new_page(), []
        page.on("requestfinished", lambda request: finished.append(request))
        page.goto(url, wait_until="networkidle")
        assert page.locator("[data-position]").count() == 20
        sizes = [request.sizes() for request in finished if request.url.startswith("http")]
        return [each["responseHeadersSize"] + each["responseBodySize"] for each in sizes]


if __name__ == "__main__":
    main()
