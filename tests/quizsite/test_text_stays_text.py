"""A course is filled with markup, and then every page, download and mail is read."""

import csv
import re
import sqlite3
from base64 import b64decode
from contextlib import closing
from io import BytesIO, StringIO
from itertools import product
from urllib.parse import parse_qsl, quote, urljoin, urlsplit
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.test import Client
from lxml import etree, html
from openpyxl import load_workbook

from grading.models import FileKind
from quizzes.exchange import FORMATS
from quizzes.views.spreadsheets import XLSX
from tests.support.lms import Lms
from tests.support.marked_up import MarkedUp
from tests.support.pdfs import text_of
from tests.support.routes import routes
from tests.support.webhooks import receiving

MODELS = {model.__name__.lower(): model for model in apps.get_models()}
MODELS |= {"bank": MODELS["bankimport"], "sheet": MODELS["answersheet"], "link": MODELS["resourcelink"]}
MODELS |= {"mock_exam": MODELS["mockexam"], "own_note": MODELS["note"]}
SEARCHES = ["q", "next", "answer", "page", "sort", "show", "state", "iss"]
ADDRESSES = "//@href | //@src | //@action | //@hx-get"


def fields_in(text):
    return set(re.findall(r"<x-([a-z]+)>", text))


def inert_text(markup, where):
    """What a reader sees of it, once it is known to hold none of the users' markup."""
    assert "<x-" not in markup, (where, re.findall(".{0,80}<x-.{20}", markup)[:3])
    page = html.document_fromstring(f"{markup}<p>")
    assert not page.xpath("//@x-a | //@*[starts-with(name(), 'on')] | //script[not(@src or @type)]"), where
    assert not [each for each in page.xpath(ADDRESSES) if re.match("javascript:|//", each)], where
    text = " ".join([page.text_content(), *page.xpath("//@value | //@alt | //@title | //@aria-label")])
    assert "&lt;x-" not in text, f"{where} escapes twice: {re.findall('.{0,80}&lt;x-.{20}', text)[:3]}"
    assert "x-a=42" not in text, f"{where} ran a template"
    assert "bankScript" not in markup, where
    return text


def assert_strict_policy(response, where):
    policy = dict(each.strip().split(" ", 1) for each in response["Content-Security-Policy"].split(";"))
    is_page = response.get("Content-Type", "").startswith("text/html") and response.status_code != 302
    assert policy["default-src"] in ("'none'", "'self'" if is_page else None), where
    assert not any(name.startswith("script-src") for name in policy), where
    assert policy["frame-ancestors"] == "'none'" or where.startswith("/lti/"), where
    assert response["X-Content-Type-Options"] == "nosniff", where


def text_in_response(response, where):
    assert response.status_code < 500, where
    assert_strict_policy(response, where)
    kind = response.get("Content-Type", "").partition(";")[0]
    if kind == "text/html":
        return inert_text(response.text, where)
    # Banks are read by `assert_exports_are_inert`.
    if kind == "application/json" or "/export/" in where or not kind:
        return ""
    assert re.fullmatch(r'attachment; filename="[\w.-]+"', response["Content-Disposition"]), where
    content = response.getvalue()
    if kind == "application/pdf":
        return text_of(content)
    if kind == XLSX:
        cells = [cell for sheet in load_workbook(BytesIO(content)) for row in sheet.rows for cell in row]
        assert not [cell for cell in cells if cell.data_type == "f"], where
        return " ".join(str(cell.value) for cell in cells)
    assert kind == "text/csv", where
    cells = [cell for row in csv.reader(StringIO(content.decode("utf-8-sig"), newline="")) for cell in row]
    assert not [cell for cell in cells if re.match(r"\s*[=+@-]", cell)], where
    return " ".join(cells)


@pytest.fixture
def seen(monkeypatch):
    """Checks every response that any client gets, and keeps the fields that each type of them showed."""
    request, fields = Client.request, {}

    def checked(client, **sent):
        response = request(client, **sent)
        text = text_in_response(response, f"{sent['PATH_INFO']}?{sent.get('QUERY_STRING', '')}")
        fields.setdefault(response.get("Content-Type", "").partition(";")[0], set()).update(fields_in(text))
        return response

    monkeypatch.setattr(Client, "request", checked)
    return fields


@pytest.fixture
def filled(transactional_db, settings, seen, mailbox):
    settings.SITE_URL, settings.PRIVATE_HOSTS = "http://localhost", ["127.0.0.1"]
    with Lms().running() as lms, receiving() as receiver:
        yield MarkedUp().fill(lms, receiver)


def paths(filled):
    """Each route of the URL list, with each object that it can name."""
    known = {"question_id": filled.questions, "kind": FileKind.values, "name": ["recall"], "position": [1]}
    known["code"] = [filled.course.join_path.split("/")[2]]

    def values(part):
        if part in known or not part.endswith("_id"):
            return known.get(part, [part])
        return MODELS[part.removesuffix("_id")].objects.order_by("pk").values_list("pk", flat=True)[:8]

    for route in routes():
        for parts in product(*map(values, route.split("/"))):
            yield "/" + "/".join(map(str, parts))


def shape(path):
    parts = urlsplit(path)
    return re.sub(r"[\da-f-]{36}|\d+", "", parts.path), frozenset(
        (name, re.sub(r"\d+", "", value)) for name, value in parse_qsl(parts.query, keep_blank_values=True)
    )


def walk(person, waiting, search):
    """Also one of each kind of link that those pages hold, and each kind of page with a search."""
    shapes, searched = set(map(shape, waiting)), set()
    while waiting:
        path = waiting.pop()
        response = (person.program if path.startswith("/api/v1/") else person.browser).get(path)
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            links = [
                urljoin(path, each) for each in html.fromstring(f"{response.text}<p>").xpath("//a/@href")
            ]
            if "?" not in path and shape(path) not in searched:
                searched.add(shape(path))
                links.append(f"{path}?{'&'.join(f'{name}={quote(search)}' for name in SEARCHES)}")
            for link in links:
                if re.match("/(?!/|static/)", link) and shape(link) not in shapes:
                    shapes.add(shape(link))
                    waiting.append(link)


def markup_in_export(name, content, folder):
    """Each piece of the export that the other system will show as HTML or SVG."""
    if name == "gift":
        questions = re.sub(r"(?m)^\$CATEGORY:.*", "", content.decode())
        for escaped in re.findall(r"(?<!\\)(?:\[html\]|~|#)((?:\\.|[^{\n])*)", questions):
            yield (piece := re.sub(r"\\(.)", r"\1", escaped))
            yield from (b64decode(each).decode() for each in re.findall(r"svg\+xml;base64,([\w+/=]+)", piece))
        return
    if name == "moodle-xml":
        files = {"bank.xml": content}
    else:
        files = {each: ZipFile(BytesIO(content)).read(each) for each in ZipFile(BytesIO(content)).namelist()}
    for file, data in files.items():
        if file.endswith(".anki2"):
            (folder / file).write_bytes(data)
            with closing(sqlite3.connect(folder / file)) as deck:
                yield from (fields for [fields] in deck.execute("SELECT flds FROM notes"))
        elif data.startswith(b"<"):
            root = etree.fromstring(data)
            yield etree.tostring(root, encoding="unicode")
            yield from root.xpath("//*[@format='html']/text/text() | //*[@texttype='text/html']/text()")
            yield from (b64decode(each).decode() for each in root.xpath("//file[@encoding='base64']/text()"))


def assert_exports_are_inert(filled, folder):
    for name in FORMATS:
        content = filled.teacher.program.get(
            f"/api/v1{filled.course.path}export/", {"format": name}
        ).getvalue()
        if name in ("gift", "aiken"):
            assert b"X-Injected" in content, name
            assert not re.search(b"[\r\n]X-Injected", content), f"a line break passes into {name}"
        if name == "aiken":
            continue
        pieces = list(markup_in_export(name, content, folder))
        assert not [piece for piece in pieces if "<x-" in piece or "Script()" in piece], name
        assert all(text in "".join(pieces) for text in ("&lt;x-stem&gt;", "&lt;x-option&gt;", "<circle")), (
            name
        )


def assert_mail_is_plain(mailbox):
    """An invitation, a confirmation, a reset link, and the news of a reset."""
    letters = [mailbox.next() for _letter in range(4)]
    for letter in letters:
        assert (letter.get_content_type(), letter["X-Injected"]) == ("text/plain", None)
    assert fields_in("".join(letter["Subject"] + letter.get_content() for letter in letters)) == {
        *("course", "listed", "teacher")
    }


def test_markup_stays_text_in_every_page_download_and_mail(filled, seen, mailbox, tmp_path):
    everywhere = list(paths(filled))
    pages = [path for path in everywhere if not path.startswith("/api/v1/")]
    walk(filled.teacher, everywhere, filled.line("search"))
    walk(filled.student, pages.copy(), filled.line("search"))
    walk(filled.sitter, [path for path in pages if re.match("/(attempts|quizzes)/[^/]*/$", path)], "")
    assert filled.fields - seen["text/html"] == set()
    assert {"course", "quiz", "section", "stem", "option", "explanation"} <= seen["application/pdf"]
    for kind in ("text/csv", XLSX):
        assert {"name", "listed", "number", "group", "quiz", "weighted"} <= seen[kind]
    assert_exports_are_inert(filled, tmp_path)
    assert_mail_is_plain(mailbox)
