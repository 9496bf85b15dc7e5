"""Small question banks, and marking what comes of them."""

import io
import zipfile
from base64 import b64decode

from quizzes.exchange.reading import read_bank

PNG = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=="
)

GIFT = r"""$CATEGORY: $course$/top/Science/Water

::Boiling::At what temperature does water boil, in °C? {#=100:0.5#Yes. =%50%100:5#Near. ~#Think of a kettle.}

Which is a state of water? {=ice ~%50%snow#That is a form of ice. ~sand####It has three.}

Which are gases? {~%33.33333%steam ~%33.33333%neon ~%33.33333%argon ~%-33.33333%ice}

Name the process. {=evapor* =%25%boiling#Only at 100.}

Water is {1:MC:=wet~dry#No.} and freezes at {3:NM:=0:0.5~%50%0:2} degrees.

Broken. {~a ~b}
"""


def read(content, name="bank.txt", **options):
    return read_bank(content.encode() if isinstance(content, str) else content, name, **options)


def questions(content, name="bank.txt"):
    return [each.question for each in read(content, name).questions]


def only(content):
    bank = read(content)
    assert len(bank.questions) == 1, bank.remarks
    return bank.questions[0].question


def reasons(content):
    return " ".join(remark.reason for remark in read(content).remarks)


def mark(question, answer):
    """Options are given by their texts."""
    shown = question.shown()
    if "options" in shown:
        index = shown["options"].index
        answer = list(map(index, answer)) if isinstance(answer, list) else index(answer)
    return question.mark(question.read(shown, answer))


def credits(question, *answers):
    return [mark(question, answer).credit for answer in answers]


def zip_of(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def moodle(kind, stem, rest=""):
    text = f'<questiontext format="html"><text><![CDATA[{stem}]]></text></questiontext>'
    return f'<question type="{kind}"><name><text>Name</text></name>{text}{rest}</question>\n'


def answer(text, fraction, rest=""):
    return f'<answer fraction="{fraction}"><text>{text}</text>{rest}</answer>'
