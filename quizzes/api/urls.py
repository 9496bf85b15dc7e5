from django.urls import path

from quizzes.api import banks, courses, notes, questions

urlpatterns = [
    path("courses/", courses.Courses.as_view()),
    path("courses/<id:course_id>/notes/", notes.Notes.as_view()),
    path("courses/<id:course_id>/banks/", banks.Banks.as_view()),
    path("banks/<id:bank_id>/", banks.OneBank.as_view()),
    path("courses/<id:course_id>/export/", banks.Export.as_view()),
    path("courses/<id:course_id>/concepts/", notes.Concepts.as_view()),
    path("courses/<id:course_id>/questions/", questions.Questions.as_view()),
    path("courses/<id:course_id>/quizzes/", courses.Quizzes.as_view()),
    path("questions/<id:question_id>/check/", questions.Check.as_view()),
    path("jobs/<id:job_id>/", notes.OneJob.as_view()),
]
