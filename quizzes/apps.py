from django.apps import AppConfig
from django.urls import register_converter

from quizzes.ids import IdConverter


class QuizzesConfig(AppConfig):
    name = "quizzes"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
