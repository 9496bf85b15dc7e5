from django.urls import path

from grading.views import building, course, home, judging, pictures, quiz, scores, sitting

urlpatterns = [
    path("attempts/<uuid:attempt_id>/answers/<int:position>/", sitting.save, name="save_answer"),
    path("attempts/<uuid:attempt_id>/", sitting.attempt, name="attempt"),
    path("attempts/<uuid:attempt_id>/submit/", sitting.submit, name="submit"),
    path("quizzes/<id:quiz_id>/start/", sitting.start, name="start"),
    path("quizzes/<id:quiz_id>/", quiz.quiz, name="quiz"),
    path("courses/<id:course_id>/quizzes/new/", building.new_quiz, name="new_quiz"),
    path("quizzes/<id:quiz_id>/edit/", building.edit, name="edit_quiz"),
    path("pictures/<slug:digest>", pictures.picture),
    path("quizzes/<id:quiz_id>/marking/", judging.judging, name="judging"),
    path("attempts/<uuid:attempt_id>/report/<int:position>/", sitting.report, name="report"),
    path("", home.home, name="home"),
    path("sample/", home.try_sample, name="try_sample"),
    path("courses/<id:course_id>/", course.course, name="course"),
    path("courses/<id:course_id>/scores/", scores.scores, name="scores"),
    path("courses/<id:course_id>/scores.csv", scores.spreadsheet, name="scores_csv"),
]
