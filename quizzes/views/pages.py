"""What the pages of a course have in common."""

from typing import Any, TypeVar

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from quizzes.models import Membership

Row = TypeVar("Row", bound=Model)


class LinesField(forms.CharField):
    def clean(self, value: str) -> str:
        # Browsers send CRLF, which would count as an edit.
        return str(super().clean(value)).replace("\r\n", "\n")


def course_page(
    request: HttpRequest, member: Membership, template: str, tab: str, **context: Any
) -> HttpResponse:
    return render(request, template, {"member": member, "course": member.course, "tab": tab, **context})


def page_of(request: HttpRequest, rows: QuerySet[Row], size: int) -> Page[Row]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
