import socket
import time

import pytest

from quizsite.lms.destinations import is_allowed
from quizsite.lms.outbound import Forbidden, Unreachable, send
from tests.support.loopback import serving

PRIVATE = ["127.0.0.1", "::1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd00::1", "fec0::1"]
WRAPPED = ["::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::10.0.0.1"]
NEVER_TRUSTED = ["169.254.1.1", "fe80::1", "::ffff:169.254.1.1", "0.0.0.0", "::", "224.0.0.1"]


@pytest.mark.parametrize("address", PRIVATE + WRAPPED + NEVER_TRUSTED)
def test_an_address_that_is_not_public_is_refused(address):
    assert not is_allowed("lms.example", address, [])
    assert is_allowed("lms.example", address, [], is_trusted=True) == (address not in NEVER_TRUSTED)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_a_public_address_is_allowed(address):
    assert is_allowed("lms.example", address, [])


@pytest.mark.parametrize("entry", ["LMS.example", "10.1.2.3", "10.0.0.0/8"])
def test_the_operator_allows_a_name_an_address_or_a_network(entry):
    assert is_allowed("lms.example", "10.1.2.3", [entry])
    assert not is_allowed("other.example", "192.168.0.1", [entry])


def test_nothing_reaches_loopback_until_the_setting_allows_it(settings):
    seen = []

    def respond(request):
        seen.append((request.path, request.headers["X-Test"], request.body))
        request.reply(201, b"made")

    with serving(respond) as port:
        options = {"url": f"http://127.0.0.1:{port}/a b?x=%2F", "headers": {"X-Test": "1"}, "body": b"hi"}
        with pytest.raises(Forbidden, match="QUIZSITE_PRIVATE_HOSTS"):
            send("POST", **options)
        settings.PRIVATE_HOSTS = ["127.0.0.1"]
        reply = send("POST", **options)
    assert (reply.status, reply.body, seen) == (201, b"made", [("/a%20b?x=%2F", "1", b"hi")])


def test_the_name_is_looked_up_once(monkeypatch):
    look_up, asked = socket.getaddrinfo, []
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *rest, **more: asked.append(host) or look_up("127.0.0.1", *rest, **more),
    )
    with serving(lambda request: request.reply(200, request.headers["Host"].encode())) as port:
        assert send("GET", f"http://lms.test:{port}/", is_trusted=True).body.decode() == f"lms.test:{port}"
    assert asked == ["lms.test", "127.0.0.1"]


def test_a_redirect_is_not_followed_and_a_long_answer_is_cut():
    with serving(lambda request: request.reply(302, b"x" * 5000, {"Location": "/next"})) as port:
        reply = send("GET", f"http://127.0.0.1:{port}/", max_bytes=100, is_trusted=True)
    assert (reply.status, len(reply.body), reply.is_cut) == (302, 100, True)


def test_a_server_that_drips_its_answer_is_given_up_on():
    def drip(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while True:
            request.wfile.write(b"x")
            time.sleep(0.02)

    with serving(drip) as port, pytest.raises(Unreachable, match="in time"):
        send("GET", f"http://127.0.0.1:{port}/", timeout=0.3, is_trusted=True)


@pytest.mark.parametrize(
    "url", ["", "ftp://localhost/", "http://", "http://localhost:x/", "http://a:b@localhost/"]
)
def test_a_malformed_address_is_refused(url):
    with pytest.raises(Forbidden, match="must look like"):
        send("GET", url)
