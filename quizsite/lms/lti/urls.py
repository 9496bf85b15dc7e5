from django.urls import path

from quizsite.lms.lti import api
from quizsite.lms.lti.views import choosing, course, launching, platforms, quiz

urlpatterns = [
    path("lti/jwks/", launching.key_set, name="lti_keys"),
    path("lti/login/", launching.login, name="lti_login"),
    path("lti/launch/", launching.launch, name="lti_launch"),
    # The same, under another address: by it a login is known to be for choosing content.
    path("lti/choose/", launching.launch, name="lti_choose"),
    path("lti/enter/<slug:ticket>/", launching.enter, name="lti_enter"),
    path("lti/choice/", choosing.choice, name="lti_choice"),
    path("lti/choice/open/", choosing.open_course, name="lti_open_course"),
    path("lti/links/<id:link_id>/", course.arrive, name="lti_link"),
    path("lti/register/<slug:secret>/", platforms.register, name="lti_register"),
    path("lti/", platforms.platforms, name="lms_platforms"),
    path("lti/platforms/new/", platforms.platform, name="new_lms_platform"),
    path("lti/platforms/<id:platform_id>/", platforms.platform, name="lms_platform"),
    path("courses/<id:course_id>/lms/", course.course, name="course_lms"),
    path("quizzes/<id:quiz_id>/lms/", quiz.quiz, name="quiz_lms"),
    path("api/v1/courses/<id:course_id>/lms/", api.Connection.as_view()),
    path("api/v1/courses/<id:course_id>/lms/roster/", api.Roster.as_view()),
    path("api/v1/courses/<id:course_id>/lms/students/", api.Students.as_view()),
    path("api/v1/quizzes/<id:quiz_id>/lms/", api.Placed.as_view()),
    path("api/v1/quizzes/<id:quiz_id>/lms/scores/", api.Scores.as_view()),
    path("api/v1/quizzes/<id:quiz_id>/lms/resend/", api.Resend.as_view()),
]
