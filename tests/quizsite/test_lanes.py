from concurrent.futures import ThreadPoolExecutor, as_completed
from io import BytesIO
from itertools import islice, repeat
from threading import Barrier, Event, Semaphore
from uuid import uuid4

import pytest
from django.db import connection
from django.http import StreamingHttpResponse

from grading import sitting_urls
from quizsite import lanes
from tests.support.routes import routes

FORM = "application/x-www-form-urlencoded"
SITTING_PATHS = [
    "/" + route.replace("attempt_id", str(uuid4())).replace("position", "12").replace("quiz_id", "3")
    for route in routes(sitting_urls.urlpatterns)
    if "pictures" not in route
]


def request(path, body=b"", content_type=FORM):
    return {
        "PATH_INFO": path,
        "CONTENT_TYPE": content_type,
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": BytesIO(body),
    }


def answer(served, environ):
    return b"".join(served(environ, lambda status, headers: None))


def echo(environ, start_response):
    start_response("200 OK", [])
    return [environ["wsgi.input"].read()]


def test_waiting_sign_ins_hold_up_no_other_request_and_are_limited(monkeypatch):
    monkeypatch.setattr(lanes, "MAX_WAITING_PASSWORDS", 8)
    hashed = Event()

    def application(environ, start_response):
        [body] = echo(environ, start_response)
        assert b"&password=" not in body or hashed.wait(30)
        return [body]

    served = lanes.in_lanes(application)
    with ThreadPoolExecutor(10) as room:
        sign_ins = [room.submit(answer, served, request("/", b"username=a&password=b")) for _ in range(10)]
        assert all(b"half a minute" in each.result() for each in islice(as_completed(sign_ins), 2))
        assert answer(served, request("/", b"answer=password%3D")) == b"answer=password%3D"
        hashed.set()
    assert [each.result() for each in sign_ins].count(b"username=a&password=b") == 8


@pytest.mark.parametrize(
    ("slow", "width", "others"),
    [
        (lambda: request("/quizzes/3/report/", b"slow"), 4, SITTING_PATHS),
        (lambda: request("/courses/1/notes/", b"slow" * 2**20), 2, [*SITTING_PATHS, "/"]),
    ],
    ids=["reports", "uploads"],
)
def test_a_full_lane_holds_up_no_exam(slow, width, others):
    entered, finished = Semaphore(0), Event()

    def application(environ, start_response):
        [body] = echo(environ, start_response)
        if body.startswith(b"slow"):
            entered.release()
            assert finished.wait(30)
        return [body[:5]]

    served = lanes.in_lanes(application)
    with ThreadPoolExecutor(8) as room:
        waiting = [room.submit(answer, served, slow()) for _ in range(8)]
        assert all(entered.acquire(timeout=30) for _ in range(width))
        assert {answer(served, request(path, b"quick")) for path in others} == {b"quick"}
        assert not any(each.done() for each in waiting)
        finished.set()


def test_a_save_whose_body_is_late_holds_up_no_other():
    asked, arrived = Event(), Event()

    class LateBody(BytesIO):
        def read(self, size=-1):
            asked.set()
            assert arrived.wait(30)
            return super().read(size)

    served, path = lanes.in_lanes(echo), SITTING_PATHS[0]
    with ThreadPoolExecutor(1) as room:
        late = room.submit(answer, served, request(path, b"late") | {"wsgi.input": LateBody(b"late")})
        assert asked.wait(30)
        assert answer(served, request(path, b"prompt")) == b"prompt"
        arrived.set()
    assert late.result() == b"late"


def test_a_download_is_passed_on_as_it_is_made():
    def application(environ, start_response):
        return StreamingHttpResponse(repeat(b"row"))

    with ThreadPoolExecutor(1) as server:
        download = server.submit(lanes.in_lanes(application), request("/"), None).result()
    assert next(iter(download)) == b"row"


def test_each_request_at_work_has_a_connection_of_its_own():
    used, together = [], Barrier(2)

    def application(environ, start_response):
        used.append(connection.ops)
        together.wait(30)
        return []

    served = lanes.in_lanes(application)
    with ThreadPoolExecutor(2) as room:
        list(room.map(answer, [served] * 2, [request("/"), request("/")]))
    assert used[0] is not used[1]
