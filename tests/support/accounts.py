"""Signing up and in, and rosters, through their pages."""

import csv
import re
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from lxml import html

from quizzes.models import Membership
from tests.support.browsing import PASSWORD


def sign_up(path, username, password=PASSWORD, **fields):
    return Client().post(
        path, {"name": "", "username": username, "password": password, **fields}, follow=True
    )


def sign_in(username, password, address="127.0.0.1"):
    return Client().post("/sign-in/", {"username": username, "password": password}, REMOTE_ADDR=address)


def shown_link(response):
    return urlsplit(re.search(r'id="shared-link" value="([^"]+)"', response.text)[1]).path


def preview_roster(course, content, name="roster.csv"):
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    return course.teacher.post(f"{course.path}people/roster/", {"file": file})


def send_preview(course, preview, **changes):
    """Sends the preview's form as a browser would."""
    form = {}
    for name, value in html.fromstring(preview.text).forms[-1].form_values():
        form.setdefault(name, []).append(value)
    return course.teacher.post(f"{course.path}people/roster/", form | changes)


def upload_roster(course, content, **changes):
    return send_preview(course, preview_roster(course, content), save="", **changes)


def listed(course):
    students = Membership.objects.filter(course=course.id, role="student").order_by("pk")
    return [
        (each.name, each.student_number, each.listed_email, each.group.title if each.group else "")
        for each in students
    ]


def place(course, number):
    return Membership.with_dropped.get(course=course.id, student_number=number)


def invitations(course):
    """Each unclaimed place's link, by student number."""
    text = course.teacher.post(f"{course.path}people/invite/").getvalue().decode("utf-8-sig")
    return {row["student_number"]: urlsplit(row["link"]).path for row in csv.DictReader(text.splitlines())}
