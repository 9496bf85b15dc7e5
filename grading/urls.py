from django.urls import path

from grading.views import building, course, evidence, home, judging, pictures, quiz, regrading, review, scores, sitting, watching

urlpatterns = [
    path("attempts/<uuid:attempt_id>/answers/<int:position>/", sitting.save, name="save_answer"),
    path("attempts/<uuid:attempt_id>/", sitting.attempt, name="attempt"),
    path("attempts/<uuid:attempt_id>/state/", sitting.state),
    path("attempts/<uuid:attempt_id>/flags/<int:position>/", sitting.flag),
    path("attempts/<uuid:attempt_id>/submit/", sitting.submit, name="submit"),
    path("quizzes/<id:quiz_id>/start/", sitting.start, name="start"),
    path("quizzes/<id:quiz_id>/", quiz.quiz, name="quiz"),
    path("courses/<id:course_id>/quizzes/new/", building.new_quiz, name="new_quiz"),
    path("quizzes/<id:quiz_id>/edit/", building.edit, name="edit_quiz"),
    path("pictures/<slug:digest>", pictures.picture),
    path("quizzes/<id:quiz_id>/marking/", judging.judging, name="judging"),
    path("attempts/<uuid:attempt_id>/report/<int:position>/", review.report, name="report"),
    path("attempts/<uuid:attempt_id>/reply/<int:position>/", review.reply),
    path("attempts/<uuid:attempt_id>/mark/<int:position>/", review.mark),
    path("attempts/<uuid:attempt_id>/override/", review.override, name="override"),
    path("attempts/<uuid:attempt_id>/timeline/", evidence.evidence, name="evidence"),
    path("quizzes/<id:quiz_id>/watch/", watching.watch, name="watch"),
    path("quizzes/<id:quiz_id>/regrade/", regrading.regrades, name="regrades"),
    path("quizzes/<id:quiz_id>/regrade/<id:question_id>/", regrading.regrade_question, name="regrade"),
    path("", home.home, name="home"),
    path("sample/", home.try_sample, name="try_sample"),
    path("courses/<id:course_id>/", course.course, name="course"),
    path("courses/<id:course_id>/scores/", scores.scores, name="scores"),
    path("courses/<id:course_id>/scores.csv", scores.spreadsheet, name="scores_csv"),
]
