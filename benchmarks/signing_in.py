"""A room signs in at once from one address while another sits an exam: python -m benchmarks.signing_in

Each loads the sign-in page, sends their password and loads their home page. Every result is checked.
"""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx

from benchmarks.client import report, seconds
from tests.support.site import Site, every

PASSWORD = "seven quiet herons"
# One hash for all, which costs the server as much to check as one each.
SET_PASSWORDS = f"""
from django.contrib.auth.hashers import make_password
from quizsite.accounts.models import User
encoded = make_password({PASSWORD!r})
User.objects.update(password=encoded)
print(encoded.rsplit("$", 2)[0])
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    count = parser.parse_args().students
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--students", count, "--no-history")
        report("password hash", site.run("shell", "--no-imports", "-c", SET_PASSWORDS).stdout.strip())
        rush(site.start(), count)


def rush(site: Site, count: int) -> None:
    sitter = site.api("demo-student-1")
    [course] = every(sitter, "courses/")
    [quiz] = every(sitter, f"courses/{course['id']}/quizzes/")
    attempt = sitter.post(f"quizzes/{quiz['id']}/attempts/").json()
    answer = f"attempts/{attempt['id']}/answers/1/"
    browsers = [
        httpx.Client(base_url=site.url, follow_redirects=True, timeout=600, verify=False)
        for _ in range(count)
    ]
    together = Barrier(count + 1)

    def save_ms() -> float:
        time.sleep(0.05)
        return 1000 * seconds(lambda: sitter.put(answer, json={"value": None}).raise_for_status())

    def sign_in(number: int, browser: httpx.Client) -> float:
        together.wait()
        token = browser.get("/sign-in/").cookies["csrftoken"]
        form = {"username": f"demo-student-{number}", "password": PASSWORD, "csrfmiddlewaretoken": token}
        assert "Sign out" in browser.post("/sign-in/", data=form).raise_for_status().text
        return time.perf_counter()

    def memory() -> int:
        return site.memory() >> 20

    quiet, busy, sizes = [save_ms() for _ in range(40)], [], [memory()]
    with ThreadPoolExecutor(count) as pool:
        done = [pool.submit(sign_in, *each) for each in enumerate(browsers, start=1)]
        cpu_before, started = site.cpu_seconds(), time.perf_counter()
        together.wait()
        while not all(each.done() for each in done):
            busy += [save_ms() for _ in range(10)]
            sizes.append(memory())
    took = max(each.result() for each in done) - started
    report(
        f"{count} sign in at once",
        f"{took:.1f} s ({site.cpu_seconds() - cpu_before:.1f} s of the server's CPU)",
    )
    report("a save before", f"median {statistics.median(quiet):.0f} ms")
    slow = statistics.quantiles(busy, n=100)[98]
    report("a save meanwhile", f"median {statistics.median(busy):.0f} ms, 99% within {slow:.0f} ms")
    report("memory (PSS)", f"{sizes[0]} MiB before, at most {max(sizes)} MiB")


if __name__ == "__main__":
    main()
