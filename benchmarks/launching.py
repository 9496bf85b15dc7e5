"""An LTI launch, from the login to the redirect that signs the student in: python -m benchmarks.launching"""

import argparse
import statistics
import tempfile
import time
from http.client import HTTPConnection
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

from benchmarks.client import browsers, midterm, report
from tests.support.lms import Lms, field
from tests.support.servers import wait_until
from tests.support.site import Site, every

OWN = """
from quizsite.accounts.models import User
User.objects.filter(username="demo-instructor").update(is_owner=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    names = [f"student{number}" for number in range(parser.parse_args().students)]
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, Lms().running() as lms:
        custom = place_midterm(site.start(), lms, names)
        launch(site, lms, names.pop(), custom)
        for what in ("a student's first launch", "a later launch"):
            before = cpu_seconds(site)
            times = [launch(site, lms, name, custom) for name in names]
            cpu = (cpu_seconds(site) - before) / len(names)
            report(
                what, f"{1000 * statistics.median(times):.0f} ms, {1000 * cpu:.0f} ms of the web server's CPU"
            )


def place_midterm(site: Site, lms: Lms, students: list[str]) -> dict[str, str]:
    """Makes the demo's course, with the LMS's students. Returns what the exam's link carries."""
    site.run("demo", "--students", 0, "--no-history")
    site.run("shell", "--no-imports", "-c", OWN)
    lms.enrol(teacher="Instructor", **dict.fromkeys(students, "Learner"))
    [owner], staff = browsers(site, ["demo-instructor"]), site.api("demo-instructor")
    course, quiz = midterm(staff)
    link = field(owner.post("/lti/", data={"link": ""}).text, "shared-link")
    httpx.get(lms.registration_url(link), timeout=60).raise_for_status()
    login = owner.get(lms.login_url("teacher", "Instructor", choosing=True), follow_redirects=False)
    form = lms.authenticate(dict(parse_qsl(urlsplit(login.headers["Location"]).query)))
    ticket = {"ticket": field(owner.post("/lti/launch/", data=form).text, "ticket")}
    code = field(owner.get(f"/courses/{course}/lms/").text, "own-code")
    owner.post("/lti/choice/", data=ticket | {"connect": "", "code": code})
    lms.read_choice(
        {"JWT": field(owner.post("/lti/choice/", data=ticket | {"add": "", "chosen": quiz}).text, "JWT")}
    )
    wait_until(
        lambda: len(list(every(staff, f"courses/{course}/people/"))) > len(students), "the roster", pause=1
    )
    return lms.chosen[0]["custom"]


def launch(site: Site, lms: Lms, name: str, custom: dict[str, str]) -> float:
    """The seconds that its three requests take, without the LMS's share."""
    connection, taken = HTTPConnection("127.0.0.1", site.port), []

    def send(path: str, body: str | None = None, **headers: str) -> tuple[str, str]:
        started = time.perf_counter()
        kind = {"Content-Type": "application/x-www-form-urlencoded"} if body else {}
        connection.request("POST" if body else "GET", path, body and body.encode(), headers | kind)
        response = connection.getresponse()
        response.read()
        taken.append(time.perf_counter() - started)
        return response.headers["Location"], response.headers.get("Set-Cookie", "").partition(";")[0]

    asked, cookie = send(lms.login_url(name, custom=custom).removeprefix(site.url))
    entrance, _none = send(
        "/lti/launch/", urlencode(lms.authenticate(dict(parse_qsl(urlsplit(asked).query))))
    )
    assert send(entrance, Cookie=cookie)[0].startswith("/quizzes/")
    connection.close()
    return sum(taken)


def cpu_seconds(site: Site) -> float:
    web = [each for each in site.processes() if "worker" not in each.cmdline()]
    return sum(sum(each.cpu_times()[:2]) for each in web)


if __name__ == "__main__":
    main()
