from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "grading"

    def ready(self) -> None:
        from quizzes.job_handlers import CHORES, HANDLERS
        from quizzes.models import JobKind

        HANDLERS[JobKind.MEASURE] = "grading.services.measuring.measure"
        CHORES.append("grading.services.remeasuring.queue_measurements")
