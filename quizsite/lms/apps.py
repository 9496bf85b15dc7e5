from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "quizsite.lms"

    def ready(self) -> None:
        from quizzes.job_handlers import CHORES, CONSUMERS, QUICK_CHORES

        CONSUMERS.append("quizsite.lms.webhooks.services.queueing.queue_deliveries")
        CHORES.append("quizsite.lms.webhooks.services.queueing.tidy_deliveries")
        QUICK_CHORES.append("quizsite.lms.webhooks.senders.start_senders")
