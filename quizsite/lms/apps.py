from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "quizsite.lms"

    def ready(self) -> None:
        from quizzes.job_handlers import CHORES, CONSUMERS, HANDLERS, QUICK_CHORES
        from quizzes.models import JobKind

        HANDLERS[JobKind.PASS_BACK] = "quizsite.lms.lti.services.passback.pass_back"
        HANDLERS[JobKind.FETCH_ROSTER] = "quizsite.lms.lti.services.roster.fetch_roster"
        HANDLERS[JobKind.COPY_FOR_LMS] = "quizsite.lms.lti.services.copies.copy_for_lms"
        CONSUMERS.append("quizsite.lms.lti.services.scheduling.notice_scores")
        CHORES.append("quizsite.lms.lti.services.scheduling.queue_due_passbacks")
        CHORES.append("quizsite.lms.lti.services.launches.forget_old_launches")

        CONSUMERS.append("quizsite.lms.webhooks.services.queueing.queue_deliveries")
        CHORES.append("quizsite.lms.webhooks.services.queueing.tidy_deliveries")
        QUICK_CHORES.append("quizsite.lms.webhooks.senders.start_senders")
