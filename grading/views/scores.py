from django.http import HttpResponse

from grading.gradebook import Gradebook
from quizzes.access import STAFF, SignedInRequest, membership
from quizzes.views.pages import course_page, page_of


def scores(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    gradebook = Gradebook(member.course)
    quizzes = list(gradebook.quizzes())
    page = page_of(request, gradebook.students(), 100)
    rows = [
        (row.student, [(row.best.get(quiz.pk), quiz.pk in row.waiting) for quiz in quizzes])
        for row in gradebook.rows(page)
    ]
    return course_page(request, member, "scores.html", "scores", quizzes=quizzes, page=page, rows=rows)


def spreadsheet(request: SignedInRequest, course_id: int) -> HttpResponse:
    return Gradebook(membership(request.user, course_id, STAFF).course).as_csv()
