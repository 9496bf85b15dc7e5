from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "quizsite.lms"
