"""The limits on requests, through the API of a running site."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import httpx

from benchmarks.client import midterm
from benchmarks.limit_cases import MB, Limit, Outcome
from benchmarks.limit_cases.files import filled, with_a_picture
from tests.support.servers import wait_until
from tests.support.site import Site, every, finished_job

_CALCULATION = {
    "title": "Sums",
    "topic": "Sums",
    "variables": "n = 1 to 900",
    "stem": "What is {{n}}?",
    "formula": "n",
    "within": {"rule": "decimals", "amount": "0"},
}
_SHORT = {"kind": "short", "stem": "What is a bare rock on a hill?", "answers": ["tor"]}
_NUMERIC = {"kind": "numeric", "stem": "What share of 30 is 20?", "answer": "2/3"}


def limits(site: Site) -> Iterator[Limit]:
    teacher, student = site.api("demo-instructor"), site.api("demo-student-1")
    teacher.timeout = student.timeout = 600
    course_id, quiz_id = midterm(teacher)
    course = f"courses/{course_id}/"
    yield from _requests(teacher, student, course)
    yield from _calculations(teacher, course)
    yield from _answers(teacher, student, course)
    yield from _tables(teacher, course, f"quizzes/{quiz_id}/")
    yield from _own_notes(student)


def _sent(api: httpx.Client, method: str, path: str, **options: object) -> Callable[[], Outcome]:
    def send() -> Outcome:
        response = api.request(method, path, **options)
        assert response.status_code < 500, response.text
        body = response.json()
        if job := response.is_success and body.get("job"):
            error = finished_job(api, job, seconds=600).get("error") or ""
            return Outcome(bool(error), error)
        # Text that cannot be read as a number is saved all the same.
        return Outcome(response.is_error or body.get("valid") is False, response.text[:2000])

    return send


def _posted(api: httpx.Client, path: str, body: Callable[[int], object]) -> Callable:
    return lambda size: _sent(api, "POST", path, json=body(size))


def _requests(teacher: httpx.Client, student: httpx.Client, course: str) -> Iterator[Limit]:
    def of_size(size: int) -> Callable:
        body, kind = '{"title": "Rivers"}'.ljust(size), {"Content-Type": "application/json"}
        return _sent(teacher, "POST", "courses/", content=body, headers=kind)

    def uploading(size: int) -> Callable:
        bank = filled(size, "Why? {T}\n//", "a").encode()
        return _sent(teacher, "POST", f"{course}banks/", files={"file": ("bank", bank)})

    def with_files(size: int) -> Callable:
        files = [("file", ("unread", bytes(size))), ("file", ("a.csv", b"name\nAnn Roe"))]
        return _sent(teacher, "POST", f"{course}roster/", files=files, data={"preview": "true"})

    def with_key(length: int) -> Callable:
        return _sent(
            teacher, "POST", "courses/", json={"title": "A"}, headers={"Idempotency-Key": "k" * length}
        )

    def question(name: str, most: int, body: Callable[[int], dict]) -> Limit:
        return Limit(f"question: {name}", most, str(most), _posted(teacher, f"{course}questions/", body))

    def options(number: int) -> dict:
        listed = [{"text": str(at), "correct": not at} for at in range(number)]
        return {"kind": "choice", "stem": "Which?", "options": listed}

    def quiz(number: int) -> dict:
        return {
            "title": "Long",
            "slots": [{"kind": "numeric", "count": number - 100}, {"kind": "choice", "count": 100}],
        }

    yield Limit("request: 10 MB", 10 * MB, "10 MB", of_size)
    yield Limit("request: 200 MB with files", 200 * MB - 1000, "200 MB", with_files, step=2000)
    yield Limit("request: a file of 50 MB", 50 * MB, "50 MB", uploading)
    yield Limit("request: an idempotency key of 255 characters", 255, "255", with_key)
    yield question(
        "100,000 characters", 100_000, lambda size: _SHORT | {"stem": filled(size, "", "$(([$ *a ")}
    )
    yield question("26 options", 26, options)
    yield question("100 answers", 100, lambda number: _SHORT | {"answers": list(map(str, range(number)))})
    yield Limit("quiz: 200 questions", 200, "200", _posted(teacher, f"{course}quizzes/", quiz))
    mock_exam = _posted(student, f"{course}practice/mock-exams/", lambda number: {"count": number})
    yield Limit("mock exam: 60 questions", 60, "60", mock_exam)


def _calculations(teacher: httpx.Client, course: str) -> Iterator[Limit]:
    def lines(line: str, number: int) -> str:
        return "\n".join(line.format(at + 1) for at in range(number))

    for name, most, field, text in (
        ("500 characters in a formula", 500, "formula", lambda size: "n" + "+1".rjust(size - 1)),
        ("30 variables", 30, "variables", lambda number: "n = 1 to 900\n" + lines("v{} = n", number - 1)),
        ("12 conditions", 12, "conditions", partial(lines, "n > {}")),
        ("12 mistakes", 12, "mistakes", partial(lines, "n + 5 * {}: Too much.")),
        ("60 values in a text", 60, "solution", lambda number: "{{n}} " * number),
    ):
        body = partial(lambda field, text, size: _CALCULATION | {field: text(size)}, field, text)
        yield Limit(
            f"calculation: {name}", most, str(most), _posted(teacher, f"{course}formulas/trial/", body)
        )


def _answers(teacher: httpx.Client, student: httpx.Client, course: str) -> Iterator[Limit]:
    slots = [
        {"question": teacher.post(f"{course}questions/", json=each).json()["id"]}
        for each in (_SHORT, _NUMERIC)
    ]
    quiz = teacher.post(f"{course}quizzes/", json={"title": "Typed", "slots": slots}).json()["id"]
    _sent(teacher, "POST", f"quizzes/{quiz}/publish/")()
    attempt = student.post(f"quizzes/{quiz}/attempts/").raise_for_status().json()
    kinds = [each["kind"] for each in attempt["questions"]]

    def typed(kind: str, start: str, unit: str, size: int) -> Callable:
        path = f"attempts/{attempt['id']}/answers/{kinds.index(kind) + 1}/"
        return _sent(student, "PUT", path, json={"value": filled(size, start, unit)})

    yield Limit("answer: a number of 300 characters", 300, "300", partial(typed, "numeric", "0.", "6"))
    yield Limit(
        "answer: 100,000 characters", 100_000, "100,000", partial(typed, "short", "a", "\u0301\u0316")
    )
    yield Limit(
        "answer: marking those", 1, "", lambda _: _sent(student, "POST", f"attempts/{attempt['id']}/submit/")
    )


def _tables(teacher: httpx.Client, course: str, quiz: str) -> Iterator[Limit]:
    def previewed(path: str, text: str) -> Callable:
        return _sent(
            teacher, "POST", path, files={"file": ("a.csv", text.encode())}, data={"preview": "true"}
        )

    def roster(rows: int, size: int = 0) -> Callable:
        students = (f"Ann Roe{chr(97 + at % 26)},{at + 10**6},s{at}@example.org," for at in range(rows))
        text = "\n".join(["name,id,email,remark", *(each + "a" * (size // rows - 50) for each in students)])
        return previewed(f"{course}roster/", text.ljust(size))

    def sheets(rows: int, size: int = 0) -> Callable:
        if not list(every(teacher, f"{quiz}printings/")):
            _sent(teacher, "POST", f"{quiz}printings/", json={"count": 1})()
        header = ",".join(["name", *(f"Q{number}" for number in range(1, 21)), "remark"])
        row = f"Ann Roe,{'A,' * 20}" + "a" * (size // rows - 60)
        return previewed(f"{quiz}sheets/upload/", "\n".join([header, *[row] * rows]).ljust(size))

    yield Limit("roster: 10,000 rows", 10_000, "10000 rows", roster)
    yield Limit("roster: 5 MB", 5 * MB, "5 MB", partial(roster, 1000))
    yield Limit("answer sheets: 2,000 rows", 2000, "2000 rows", sheets)
    yield Limit("answer sheets: 5 MB", 5 * MB, "5 MB", partial(sheets, 1000))
    yield Limit(
        "printing: 300 versions", 300, "300", _posted(teacher, f"{quiz}printings/", lambda n: {"count": n})
    )


def _own_notes(student: httpx.Client) -> Iterator[Limit]:
    numbers = count()

    def upload(content: bytes) -> Callable:
        name = f"notes {next(numbers)}"

        def finished() -> dict | None:
            note = next(each for each in every(student, "own-notes/") if each["name"] == name)
            return note if note["is_ready"] or note["error"] else None

        def send() -> Outcome:
            outcome = _sent(student, "POST", "own-notes/", files={"file": (name, content)})()
            if outcome.is_refused:
                return outcome
            error = wait_until(finished, name, 600)["error"] or ""
            return Outcome(bool(error), error)

        return send

    def alone(content: bytes) -> Callable:
        for note in list(every(student, "own-notes/")):
            student.delete(f"own-notes/{note['id']}/")
        return upload(content)

    def cards(number: int) -> Callable:
        return alone("".join(f"Term {at}\tA hill {at}\n" for at in range(number)).encode())

    def notes(number: int) -> Callable:
        for _ in range(number - 1 - len(list(every(student, "own-notes/")))):
            upload(f"Tor: rock {next(numbers)}".encode())()
        return upload(f"Tor: rock {next(numbers)}".encode())

    yield Limit("own notes: 30 notes", 30, "30 notes", notes)
    yield Limit("own notes: 2,000 cards", 2000, "2000 in all", cards)
    yield Limit(
        "own notes: 20 MB",
        20 * MB,
        "20 MB",
        lambda size: alone(filled(size, "Tor: a rock\n<!--", "a", "-->").encode()),
    )
    yield Limit("own notes: 20 MB of pictures", 20 * MB, "20 MB", lambda size: alone(with_a_picture(size)))
