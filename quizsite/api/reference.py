"""The schema, and the page that shows it. Each is made when it is first asked for, and kept as text."""

import json
from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from quizsite.errors import error_response
from quizzes.views.links import site_address


@cache
def _as_json() -> bytes:
    from drf_spectacular.generators import SchemaGenerator
    from rest_framework.renderers import JSONRenderer

    generator: Any = SchemaGenerator
    return bytes(JSONRenderer().render(generator().get_schema(public=True)))


@cache
def _as_html() -> str:
    from quizsite.api.outline import Outline

    return render_to_string("api/operations.html", {"outline": Outline(json.loads(_as_json()))})


@csrf_exempt
@login_not_required
def schema(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return error_response(request, 405, "", _("The schema can only be read."))
    return HttpResponse(_as_json(), content_type="application/json")


@login_not_required
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", {"operations": _as_html(), "site": site_address(request)})
