"""Someone's practice in one course, through HTTP."""

from django.core.files.uploadedfile import SimpleUploadedFile

from grading.models import Exercise
from quizzes.models import Course
from tests.support.people import work


def keep_note(person, content, name="mine.txt"):
    page = person.post("/own-notes/", {"files": SimpleUploadedFile(name, content)})
    work()
    return page


class Practising:
    def __init__(self, person, course_id):
        self.person, self.id, self.path = person, course_id, f"/courses/{course_id}/practice/"

    @classmethod
    def own_notes(cls, person, content):
        keep_note(person, content)
        return cls(person, Course.objects.get(private_to=person.user).pk)

    def ask(self, **how):
        return self.person.call("post", f"courses/{self.id}/practice/next/", how)

    def next(self, **how):
        return self.person.api("post", f"courses/{self.id}/practice/next/", how)

    def why_not(self, **how):
        response = self.ask(**how)
        assert response.status_code == 409, response.content
        return response.json()["detail"]

    def answer(self, exercise, value):
        return self.person.api("post", f"exercises/{exercise['id']}/answer/", {"value": value})

    def right(self, exercise):
        return self.answer(exercise, key_to(exercise))

    def another(self, exercise):
        return self.person.api("post", f"exercises/{exercise['id']}/another/")

    def drill(self, count):
        """Gives up on each, which shows all that there is to see of it."""
        return [self.answer(self.next(way="drill"), None)["questions"][0] for _ in range(count)]

    def mastery(self):
        return self.person.api("get", f"courses/{self.id}/mastery/")["results"]

    def totals(self):
        return {name: sum(topic[name] for topic in self.mastery()) for name in ("met", "missed", "due")}

    def start_mock_exam(self, **form):
        return self.person.post(f"{self.path}mock-exam/", {"count": 20, **form})


def key_to(exercise):
    content, [question, *_] = Exercise.objects.get(pk=exercise["id"]).content, exercise["questions"]
    place = [option["text"] for option in question["options"]].index
    match content["kind"]:
        case "choice" | "true_false" | "multiple":
            right = [place(option["text"]) for option in content["options"] if option["correct"]]
            return right if content["kind"] == "multiple" else right[0]
        case "matching":
            return [place(pair["match"]) for pair in content["pairs"]]
        case "ordering":
            return list(map(place, content["items"]))
        case "cloze":
            return [gap["answers"][0] for gap in content["gaps"]]
        case "short":
            return content["answers"][0]
        case "parts":
            return [part["answer"] for part in content["parts"]]
    return content["answer"]
