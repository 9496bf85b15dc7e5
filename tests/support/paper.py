"""A quiz that has been printed."""

import csv
from io import StringIO

from django.core.files.uploadedfile import SimpleUploadedFile

from grading.models import AnswerSheet, PrintedVersion, Printing
from tests.support.people import work


class Paper:
    def __init__(self, course, quiz_id, count=1):
        self.course, self.teacher, self.quiz_id = course, course.teacher, quiz_id
        self.path = f"/quizzes/{quiz_id}/paper/"
        self.teacher.post(self.path, {"count": count, "paper": "a4", "two_sided": "on"})
        work()
        self.printing_id = Printing.objects.filter(quiz=quiz_id).latest("pk").pk
        self.codes = [each.code for each in PrintedVersion.objects.filter(printing=self.printing_id)]

    def file(self, kind):
        response = self.teacher.browser.get(f"{self.path}{self.printing_id}/files/{kind}/")
        assert response["Content-Type"] == "application/pdf"
        return response.content

    def template(self):
        response = self.teacher.browser.get(f"{self.path}sheets/template/?format=csv")
        return list(csv.reader(StringIO(response.getvalue().decode())))

    def type_in(self, student, code, *entries, sheet="new"):
        fields = {f"q{number}": entry for number, entry in enumerate(entries, 1)}
        return self.teacher.post(f"{self.path}sheets/{sheet}/", {"student": student, "code": code, **fields})

    def preview(self, content, name="responses.csv"):
        """Takes bytes, or rows."""
        if not isinstance(content, bytes):
            text = StringIO()
            csv.writer(text).writerows(content)
            content = text.getvalue().encode()
        return self.teacher.post(f"{self.path}sheets/upload/", {"file": SimpleUploadedFile(name, content)})

    def upload(self, content, name="responses.csv"):
        signed = self.preview(content, name).context["signed"]
        return self.teacher.post(f"{self.path}sheets/upload/", {"sheets": signed})

    def scores(self):
        rows = self.course.list("gradebook")
        scores = {row["username"]: row["scores"].get(str(self.quiz_id)) for row in rows}
        return {username: score for username, score in scores.items() if score is not None}

    def ids_with_a_sheet_of(self, username):
        self.type_in(username, self.codes[0], *"-" * 20)
        return {"printing_id": self.printing_id, "kind": "key", "sheet_id": AnswerSheet.objects.get().pk}
