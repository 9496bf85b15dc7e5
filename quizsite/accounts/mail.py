"""The site's mail: plain text, to one reader at a time."""

import logging
from concurrent.futures import ThreadPoolExecutor
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string

logger = logging.getLogger(__name__)

_sender = ThreadPoolExecutor(1, "mail")


def letter(template: str, to: str, **context: object) -> EmailMessage:
    """The template's first line is the subject."""
    on_one_line = {name: " ".join(str(value).split()) for name, value in context.items()}
    subject, _, body = render_to_string(f"mail/{template}.txt", on_one_line).strip().partition("\n")
    # Django would look this machine's name up, which can take seconds and is nobody's business.
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=domain)}
    return EmailMessage(subject, f"{body.strip()}\n", to=[to], headers=headers)


def send_soon(message: EmailMessage) -> None:
    """Not in the request, whose length would tell whether an account exists. Its reader can ask again."""
    transaction.on_commit(lambda: _sender.submit(_send, message))


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except (OSError, ValueError) as problem:
        logger.error("A mail could not be sent: %s", problem)
