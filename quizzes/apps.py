from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.urls import register_converter

from quizzes.ids import IdConverter


class QuizzesConfig(AppConfig):
    name = "quizzes"

    def ready(self) -> None:
        from quizzes.query_plans import plan_for_large_banks

        post_migrate.connect(plan_for_large_banks, sender=self)
        register_converter(IdConverter, "id")
