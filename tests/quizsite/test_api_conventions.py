import re
from base64 import b64encode
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from drf_spectacular.drainage import GENERATOR_STATS, reset_generator_stats
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from tests.support.people import CAPITAL

pytestmark = pytest.mark.django_db


def test_the_schema_is_valid_and_made_without_a_warning():
    reset_generator_stats()
    schema = SchemaGenerator().get_schema(public=True)
    assert not GENERATOR_STATS
    validate_schema(schema)
    assert Client().get("/api/v1/schema/").json()["paths"].keys() == schema["paths"].keys()
    assert schema["components"]["securitySchemes"] == {"token": {"type": "http", "scheme": "bearer"}}


def test_the_reference_page_shows_every_operation_and_has_no_dead_link():
    paths, page = Client().get("/api/v1/schema/").json()["paths"], Client().get("/api/").text
    anchors = set(re.findall(r' id="([^"]+)"', page))
    assert {each["operationId"] for methods in paths.values() for each in methods.values()} <= anchors
    assert set(re.findall(r'href="#([^"]+)"', page)) <= anchors
    assert not re.search(r'(src|href)="(https?:)?//', page)


@pytest.mark.parametrize("header", [None, "Bearer wrong", "Bearer", "Bearer é", "Basic abc"])
def test_a_missing_or_unknown_token_is_a_401(header):
    response = Client(headers={"Authorization": header} if header else {}).get("/api/v1/courses/")
    assert response.status_code == 401
    assert response.json()["detail"]


def test_a_browser_session_does_not_open_the_api(teacher):
    assert teacher.browser.get("/api/v1/courses/").status_code == 401


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "JSON"),
        ("[]", 400, "dictionary"),
        ("[" * 100_000, 400, "nested"),
        ('{"title": ""}', 400, "title: "),
        ('{"title": "a\\u0000"}', 400, "title: "),
        ('{"title": "%s"}' % ("x" * 11_000_000), 413, "10 MB"),
    ],
    ids=range(6),
)
def test_a_refusal_is_json_that_names_the_cause(teacher, body, status, cause):
    response = teacher.call("post", "courses/", body)
    assert response.status_code == status
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("path", ["nothing/", "jobs/0/", f"jobs/{10**30}/", f"courses/{10**30}/quizzes/"])
def test_an_unknown_path_is_a_404_in_json(teacher, path):
    response = teacher.call("get", path)
    assert (response.status_code, list(response.json())) == (404, ["detail"])


def test_a_list_comes_in_pages(course):
    written = [course.write(CAPITAL)["id"] for _ in range(5)]
    seen, path = [], f"/api/v1{course.path}questions/?limit=2"
    while path:
        page = course.teacher.program.get(path).json()
        assert list(page) == ["next", "results"]
        seen += [question["id"] for question in page["results"]]
        path = page["next"]
    assert seen == written


def test_the_models_match_the_migrations():
    output = StringIO()
    call_command("makemigrations", check=True, dry_run=True, stdout=output)
    assert "No changes" in output.getvalue()


def test_a_cursor_that_holds_no_id_is_refused(teacher):
    assert (
        teacher.program.get("/api/v1/courses/", {"cursor": b64encode(b"p=abc").decode()}).status_code == 404
    )


def test_a_refusal_can_quote_half_of_a_surrogate_pair(course):
    response = course.teacher.call("post", f"courses/{course.id}/questions/", {**CAPITAL, "kind": "\ud800"})
    assert (response.status_code, "The kinds are" in response.json()["detail"]) == (400, True)
