from django.urls import path

from grading.api import attempts, gradebook, pictures, report

# No rate limit holds for what a student needs to sit an exam.
SITTING = {"throttle_classes": ()}

urlpatterns = [
    path("attempts/<uuid:attempt_id>/answers/<id:position>/", attempts.Save.as_view(**SITTING)),
    path("attempts/<uuid:attempt_id>/", attempts.OneAttempt.as_view(**SITTING)),
    path("attempts/<uuid:attempt_id>/submit/", attempts.Submit.as_view(**SITTING)),
    path("quizzes/<id:quiz_id>/attempts/", attempts.Start.as_view(**SITTING)),
    path("quizzes/<id:quiz_id>/report/", report.QuizReport.as_view()),
    path("courses/<id:course_id>/gradebook/", gradebook.Scores.as_view()),
    path("pictures/<slug:digest>", pictures.OnePicture.as_view(**SITTING)),
]
