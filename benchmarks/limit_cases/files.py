"""The limits on notes, question banks and response files, through the commands that read them."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator
from random import Random

from benchmarks.limit_cases import MB, Limit, Outcome
from tests.support.banks import answer, moodle
from tests.support.documents import GIF, docx, unzipped, zipped
from tests.support.qti import FIELD, canvas, equal, item, scores

Command = Callable[..., Callable[[], Outcome]]
_CARD = "Q: What is a tor?\nA: A bare rock.\n"
_PARAGRAPH = "<w:p><w:r><w:t>{}</w:t></w:r></w:p>"
_ESSAY = moodle("essay", "Why?")
_SENTENCE = "The river carries sand to the sea, where the waves spread it along the shore. "


def limits(command: Command) -> Iterator[Limit]:
    for name, program, file, rows in (
        ("notes", "read_notes", "notes.txt", _NOTES),
        ("bank", "convert", "bank", _BANKS),
        ("JSON bank", "convert", "bank.json", [("100 MB", 100 * MB, "100 MB", _json_bank)]),
        ("responses", "analyze", "responses.csv", _RESPONSES),
    ):
        for what, most, cause, make in rows:

            def at(size: int, make: Callable = make, program: str = program, file: str = file) -> Callable:
                content = make(size)
                return command(program, content.encode() if isinstance(content, str) else content, file)

            yield Limit(f"{name}: {what}", most, cause, at)


def filled(size: int, start: str, unit: str, end: str = "") -> str:
    room = size - len(start) - len(end)
    return start + (unit * (room // len(unit) + 1))[:room] + end


def _long_cards(size: int) -> str:
    cards = (f"Term {number}: {_SENTENCE * 66}\n" for number in range(size // 5000))
    return "".join(cards)[:size]


def _word_file(body: str = "", **members: bytes) -> bytes:
    return zipped(unzipped(docx(_PARAGRAPH.format("Tor: a bare rock") + body)) | members)


def _unpacking_to(size: int) -> bytes:
    return _word_file(padding=bytes(size - sum(map(len, unzipped(_word_file()).values()))))


def with_a_picture(size: int) -> bytes:
    picture = '<w:p><w:r><w:t>Mesa: </w:t><w:drawing><a:blip r:embed="photo.png"/></w:drawing></w:r></w:p>'
    return _word_file(picture, **{"word/photo.png": GIF.ljust(size, b"\0")})


def _converting_to(megabytes: int) -> bytes:
    """Half a megabyte short, which leaves room for the first card."""
    return _word_file(_PARAGRAPH.format(filled(MB // 2, "&lt;!--", "a", "--&gt;")) * (2 * megabytes - 1))


_NOTES = [
    ("50 MB of long cards", 50 * MB, "50 MB", _long_cards),
    ("50 MB in one line", 50 * MB, "", lambda size: filled(size, _CARD + "\n**\\(", _SENTENCE)),
    (
        "100,000 cards",
        100_000,
        "100,000 cards",
        lambda count: "".join(f"T{n}\tA hill {n}\n" for n in range(count)),
    ),
    ("1,000,000 lines", 10**6, "1,000,000 lines", lambda count: _CARD + "<br>\n" * (count - 3) + "<br>"),
    ("500 MB unpacked", 500 * MB, "500 MB", _unpacking_to),
    ("50 MB of text once converted", 50, "50 MB of text", _converting_to),
    ("100 MB of pictures", 100 * MB, "100 MB", with_a_picture),
    ("HTML 2,000 deep", 2000, "", lambda depth: "<html><p>Tor: a rock" + "<font>a " * depth),
]


def _quiz(*questions: str) -> str:
    return f"<quiz>{''.join(questions)}</quiz>"


def _with_a_file(size: int, references: int = 1, stem: str = "Why?") -> str:
    file = f'<file name="a.gif">{b64encode(GIF.ljust(size, bytes(1))).decode()}</file>'
    return _quiz(moodle("essay", stem + '<img src="a.gif">' * references, file))


def _sections(depth: int) -> str:
    question = item("", "Which?", FIELD, scores(equal("tor")))
    return f"<questestinterop>{'<section>' * depth}{question}{'</section>' * depth}</questestinterop>"


def _sharing_a_passage(megabytes: int) -> str:
    """Half a megabyte short, which leaves room for the questions' own words."""
    return filled(MB // 16, "", _SENTENCE) + "\n\nWhy? {}" * (16 * megabytes - 8)


_BANKS = [
    ("50 MB", 50 * MB, "50 MB", lambda size: filled(size, "", f"{_SENTENCE * 64}{{T}}\n\n")),
    (
        "50 MB of damaged XML",
        37 * MB,
        "",
        lambda size: _with_a_file(size).replace("<quiz>", "<quiz><question><b></question>"),
    ),
    (
        "100,000 questions",
        100_000,
        "100,000 questions",
        lambda count: "".join(f"Q{n}? {{=a ~b}}\n\n" for n in range(count)),
    ),
    ("1,000,000 lines", 10**6, "1,000,000 lines", lambda count: "Why? {T}" + "\n//" * (count - 1)),
    (
        "100 answers",
        100,
        "100 answers",
        lambda count: _quiz(moodle("shortanswer", "Why?", answer("a", 100) * count)),
    ),
    (
        "100,000 characters in a text",
        100_000,
        "100,000 char",
        lambda size: _quiz(moodle("essay", filled(size, "", "<i>a</i>*"))),
    ),
    ("100 MB of pictures in a question", 100, "100 MB", lambda count: _with_a_file(MB, count)),
    ("200 MB with shared passages", 200, "200 MB", _sharing_a_passage),
    ("sections 50 deep", 50, "50 deep", _sections),
    ("XML 200 deep", 200, "200 deep", lambda depth: _quiz(_ESSAY, "<a>" * (depth - 1), "</a>" * (depth - 1))),
    (
        "500 conditions",
        500,
        "conditions",
        lambda count: canvas(item("", "Which?", FIELD, scores(equal("a")) * count)),
    ),
]


def _json_bank(size: int) -> str:
    line = json.dumps({"kind": "essay", "stem": _SENTENCE * 64}) + "\n"
    return (line * (size // len(line))).ljust(size)


def _responses(rows: int, columns: int, name: str = "") -> str:
    rng = Random(1)
    lines = [",".join(rng.choices("01", k=columns)) + name for _ in range(rows - 1)]
    return "\n".join([",".join(f"q{number}" for number in range(columns)) + (name and ",name"), *lines])


_RESPONSES = [
    ("50 MB", 50 * MB, "50 MB", lambda size: _responses(1000, 10, "," + "a" * 52_400).ljust(size, "\n")),
    ("100,000 rows", 100_000, "100,000 rows", lambda count: _responses(count, 10)),
    ("2,000 columns", 2000, "2,000 columns", lambda count: _responses(100, count)),
    ("5,000,000 cells", 25_000, "5,000,000 cells", lambda count: _responses(count + 1, 200)),
]
