from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "grading"

    def ready(self) -> None:
        from quizzes.job_handlers import CHORES, HANDLERS
        from quizzes.models import JobKind

        HANDLERS[JobKind.COPY_COURSE] = "grading.services.copying.copy_course"
        HANDLERS[JobKind.MEASURE] = "grading.services.measuring.measure"
        CHORES.append("grading.services.remeasuring.queue_measurements")
