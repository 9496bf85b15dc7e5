from django.urls import path

from quizsite.lms.webhooks import api, views

_ONE = "api/v1/webhooks/<id:webhook_id>/"

urlpatterns = [
    path("courses/<id:course_id>/webhooks/", views.webhooks, name="webhooks"),
    path("webhooks/<id:webhook_id>/", views.one_webhook, name="webhook"),
    path("api/v1/courses/<id:course_id>/webhooks/", api.Webhooks.as_view()),
    path(_ONE, api.OneWebhook.as_view()),
    path(f"{_ONE}new-secret/", api.Secret.as_view()),
    path(f"{_ONE}test/", api.Trial.as_view()),
    path(f"{_ONE}resend/", api.ResendAll.as_view()),
    path(f"{_ONE}deliveries/", api.Deliveries.as_view()),
    path(f"{_ONE}deliveries/<id:delivery_id>/resend/", api.Resend.as_view()),
]
