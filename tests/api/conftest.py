"""In these tests, every answer of the API must be just as the schema describes it."""

import json
import re
from functools import cache

import pytest
from django.test import Client, RequestFactory
from jsonschema import Draft4Validator

from quizsite.api.reference import schema


def strict(node):
    """As JSON Schema, with no field allowed that is not described."""
    if isinstance(node, list):
        return [strict(each) for each in node]
    if not isinstance(node, dict):
        return node
    node = {name: strict(each) for name, each in node.items()}
    if node.get("type") == "object" and "properties" in node:
        node.setdefault("additionalProperties", False)
    return {"anyOf": [node, {"type": "null"}]} if node.pop("nullable", False) else node


@cache
def document():
    return strict(json.loads(schema(RequestFactory().get("/")).content))


def check(response):
    path = "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", response.resolver_match.route)
    answers = document()["paths"][path][response.request["REQUEST_METHOD"].lower()]["responses"]
    described = answers["4XX" if response.status_code >= 400 else str(response.status_code)]
    if response.status_code == 204:
        return
    shape = described["content"][response["Content-Type"].split(";")[0]]["schema"]
    if response["Content-Type"] == "application/json":
        Draft4Validator({**shape, "components": document()["components"]}).validate(response.json())


@pytest.fixture(autouse=True)
def _answers_match_the_schema(monkeypatch):
    send = Client.request

    def request(self, **options):
        response = send(self, **options)
        if options["PATH_INFO"].startswith("/api/v1/"):
            check(response)
        return response

    monkeypatch.setattr(Client, "request", request)
