"""What a student needs to sit an exam, by pages and by API. These paths are tried first."""

from django.urls import path

from grading.api import attempts, exam_day, pictures
from grading.views import sitting
from quizzes.api.endpoint import AnyAccept

# No rate limit holds for them.
_OPTIONS = {"throttle_classes": (), "content_negotiation_class": AnyAccept}
_ATTEMPT = "attempts/<uuid:attempt_id>/"

urlpatterns = [
    path(f"{_ATTEMPT}answers/<id:position>/", sitting.save, name="save_answer"),
    path(f"api/v1/{_ATTEMPT}answers/<id:position>/", attempts.Save.as_view(**_OPTIONS)),
    path(f"{_ATTEMPT}state/", sitting.state),
    path(_ATTEMPT, sitting.attempt, name="attempt"),
    path(f"{_ATTEMPT}flags/<id:position>/", sitting.flag),
    path(f"{_ATTEMPT}submit/", sitting.submit, name="submit"),
    path("quizzes/<id:quiz_id>/start/", sitting.start, name="start"),
    path(f"api/v1/{_ATTEMPT}", attempts.OneAttempt.as_view(**_OPTIONS)),
    path(f"api/v1/{_ATTEMPT}submit/", attempts.Submit.as_view(**_OPTIONS)),
    path("api/v1/quizzes/<id:quiz_id>/attempts/", attempts.Start.as_view(**_OPTIONS)),
    path(f"api/v1/{_ATTEMPT}flags/<id:position>/", exam_day.Flag.as_view(**_OPTIONS)),
    path("api/v1/pictures/<slug:digest>", pictures.OnePicture.as_view(**_OPTIONS)),
]
