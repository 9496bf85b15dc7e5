"""A webhook is sent every score, hidden or not, so only instructors reach it."""

from django.shortcuts import get_object_or_404

from quizsite.accounts.models import User
from quizsite.lms.models import Webhook
from quizzes.access import INSTRUCTORS, membership
from quizzes.models import Membership


def find_webhook(user: User, webhook_id: int) -> tuple[Webhook, Membership]:
    webhook = get_object_or_404(Webhook, pk=webhook_id)
    return webhook, membership(user, webhook.course_id, INSTRUCTORS)
