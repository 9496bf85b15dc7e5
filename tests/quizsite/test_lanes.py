from concurrent.futures import ThreadPoolExecutor, as_completed
from io import BytesIO
from itertools import islice, repeat
from threading import Event

from django.http import StreamingHttpResponse

from quizsite import lanes


def test_waiting_sign_ins_hold_up_no_other_request_and_are_limited(monkeypatch):
    monkeypatch.setattr(lanes, "MAX_WAITING_PASSWORDS", 8)
    hashed = Event()

    def application(environ, start_response):
        body = environ["wsgi.input"].read()
        assert b"&password=" not in body or hashed.wait(30)
        start_response("200 OK", [])
        return [body]

    def send(body):
        form = {"CONTENT_TYPE": "application/x-www-form-urlencoded", "CONTENT_LENGTH": str(len(body))}
        return b"".join(served(form | {"wsgi.input": BytesIO(body)}, lambda status, headers: None))

    served = lanes.in_lanes(application)
    with ThreadPoolExecutor(10) as room:
        sign_ins = [room.submit(send, b"username=a&password=b") for _ in range(10)]
        assert all(b"half a minute" in each.result() for each in islice(as_completed(sign_ins), 2))
        assert send(b"answer=password%3D") == b"answer=password%3D"
        hashed.set()
    assert [each.result() for each in sign_ins].count(b"username=a&password=b") == 8


def test_a_download_is_passed_on_as_it_is_made(db):
    def application(environ, start_response):
        return StreamingHttpResponse(repeat(b"row"))

    assert next(iter(lanes.in_lanes(application)({}, None))) == b"row"
