"""A receiver of webhooks on loopback."""

from contextlib import contextmanager

from django.test import override_settings

from tests.support.loopback import serving


class Receiver:
    def __init__(self):
        self.requests, self.status, self.headers = [], 204, {}
        self.accepted = []

    def respond(self, request):
        message, status = (request.body, dict(request.headers)), self.status
        self.requests.append(message)
        if status < 300:
            self.accepted.append(message)
        request.reply(status, headers=self.headers)


@contextmanager
def receiving():
    receiver = Receiver()
    with serving(receiver.respond) as port:
        receiver.url = f"http://127.0.0.1:{port}/hook?key=private"
        yield receiver


def webhook_ids(course):
    """Of a webhook and a delivery that no worker will send."""
    with override_settings(PRIVATE_HOSTS=["127.0.0.1"]), receiving() as receiver:
        webhook = course.teacher.api("post", f"courses/{course.id}/webhooks/", {"url": receiver.url})["id"]
    return {
        "webhook_id": webhook,
        "delivery_id": course.teacher.api("post", f"webhooks/{webhook}/test/")["id"],
    }
