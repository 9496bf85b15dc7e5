"""Short ways to call the API."""

from django.core.files.uploadedfile import SimpleUploadedFile


def listed(person, path, /, **query):
    return person.api("get", path, query)["results"]


def done(person, method, path, body=None):
    response = person.call(method, path, body)
    assert response.status_code == 204, response.content


def refusal(person, method, path, body=None):
    response = person.call(method, path, body)
    assert 400 <= response.status_code < 500, response.content
    return response.json()["detail"]


def upload(person, path, content, name="file.csv", **fields):
    return person.program.post(
        f"/api/v1/{path}", {"file": SimpleUploadedFile(name, content), **fields}
    ).json()


def person_id(course, person):
    [found] = listed(course.teacher, f"courses/{course.id}/people/", q=person.user.username, role="student")
    return found["id"]
