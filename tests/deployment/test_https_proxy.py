"""deploy/Caddyfile under real Caddy, on loopback, with a certificate from Caddy's own authority."""

import re
import socket
import sqlite3
import ssl
from contextlib import closing

import httpx
import pytest

from tests.deployment.compose import Stack
from tests.deployment.main_job import OWNER, Browser
from tests.support import servers

PROXY = "127.0.0.1"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    servers.program("caddy", "Caddy")
    port, plain_port = servers.free_port(), servers.free_port()
    url = f"https://127.0.0.1:{port}"
    options = f"local_certs\ndefault_bind 127.0.0.1\nhttp_port {plain_port}\nhttps_port {port}"
    folder = tmp_path_factory.mktemp("https")
    with Stack(folder, QUIZSITE_URL=url, QUIZSITE_PROXIES=PROXY, CADDY_OPTIONS=options) as stack:
        stack.public_url, stack.plain_url = url, f"http://127.0.0.1:{plain_port}"
        # The embedded database will do: these tests are about the proxy.
        stack.services["web"]["environment"] |= {"DATABASE_URL": "", "REDIS_URL": ""}
        stack.up("web", "proxy")
        servers.wait_until(lambda: "certificate obtained" in stack.log_of("proxy"), "a certificate")
        with browser_at(stack) as browser:
            browser.become_owner(stack.owner_link)
        yield stack


def transport_from(address, **options):
    try:
        socket.create_server((address, 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    return httpx.HTTPTransport(local_address=address, **options)


def browser_at(stack, address="127.0.0.1"):
    authority = ssl.create_default_context(cafile=stack.folder / "caddy/pki/authorities/local/root.crt")
    return Browser(stack.public_url, transport=transport_from(address, verify=authority))


def sign_in(browser, headers=None, **fields):
    browser.get("/sign-in/")
    return browser.submit("/sign-in/", OWNER | fields, headers)


def test_signing_in_works_and_every_cookie_is_secure(stack):
    with browser_at(stack) as browser:
        home = sign_in(browser)
        assert (home.status_code, len(home.history)) == (200, 1)
        assert home.url == f"{stack.public_url}/"
        assert {cookie.name: cookie.secure for cookie in browser.cookies.jar} == {
            "csrftoken": True,
            "sessionid": True,
        }
        assert "max-age" in home.headers["Strict-Transport-Security"]


def test_a_form_from_another_origin_is_refused(stack):
    with browser_at(stack) as browser:
        assert sign_in(browser, {"Origin": stack.plain_url}).status_code == 403


def test_plain_http_is_sent_to_https_by_the_proxy_and_by_web(stack):
    assert httpx.get(f"{stack.plain_url}/sign-in/").headers["Location"].startswith("https://127.0.0.1")
    assert httpx.get(f"{stack.url}/sign-in/").headers["Location"] == f"{stack.public_url}/sign-in/"


def test_a_client_cannot_cause_a_redirect_loop(stack):
    with browser_at(stack) as browser:
        page = browser.get("/sign-in/", headers={"X-Forwarded-Proto": "http"})
        assert (page.status_code, page.history) == (200, [])


def test_links_are_https(stack):
    assert stack.owner_link.startswith(f"{stack.public_url}/")
    with browser_at(stack) as browser:
        sign_in(browser)
        course = browser.submit("/courses/new/", {"title": "Biology"}).url.path.split("/")[2]
        people = browser.get(f"/courses/{course}/people/").text
    assert re.search(r'id="shared-link" value="([^"]+)"', people)[1].startswith(f"{stack.public_url}/join/")


def test_the_lockout_goes_by_the_clients_real_address(stack):
    with browser_at(stack, "127.0.0.2") as guesser, browser_at(stack, "127.0.0.3") as owner:
        for guess in range(8):
            sign_in(guesser, {"X-Forwarded-For": f"192.0.2.{guess}"}, password=f"guess {guess}")
        assert sign_in(guesser, {"X-Forwarded-For": "127.0.0.3"}).status_code == 429
        assert sign_in(owner).status_code == 200
        assert "sessionid" in owner.cookies


def test_web_ignores_a_forwarded_address_that_did_not_come_from_the_proxy(stack):
    token = "a" * 32
    headers = {
        "X-Forwarded-For": "192.0.2.99",
        "X-Forwarded-Proto": "https",
        "Origin": stack.public_url,
        "Cookie": f"csrftoken={token}",
    }
    with httpx.Client(transport=transport_from("127.0.0.4"), headers=headers) as client:
        form = {"username": "direct", "password": "wrong", "csrfmiddlewaretoken": token}
        client.post(f"{stack.url}/sign-in/", data=form).raise_for_status()
    with closing(sqlite3.connect(stack.folder / "data/quizsite.sqlite3")) as database:
        tries = database.execute("SELECT ip_address FROM axes_accessattempt WHERE username = 'direct'")
        assert tries.fetchall() == [("127.0.0.4",)]


def test_without_web_the_proxy_is_unhealthy_and_logs_no_link(stack):
    """Comes last, because it leaves the stack broken."""
    stack.down("web")
    assert not stack.is_healthy("proxy")
    with browser_at(stack) as browser:
        assert browser.get("/claim/s3cret/", headers={"Referer": "/join/s3cret/"}).status_code == 502
    servers.wait_until(lambda: stack.log_of("proxy").count('"status":502') > 1, "the log")
    assert "s3cret" not in stack.log_of("proxy")
