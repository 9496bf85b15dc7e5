"""A mail server on loopback."""

import re
from email import message_from_bytes, policy
from queue import Queue
from urllib.parse import urlsplit

from aiosmtpd.controller import Controller

from tests.support import servers


class Mailbox:
    def __init__(self):
        self.port, self.unread = servers.free_port(), Queue()
        self.server = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="mail.test")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("unknown"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.unread.put(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def next(self):
        return self.unread.get(timeout=30)

    def next_link(self, to):
        message = self.next()
        assert message["To"] == to
        return urlsplit(re.search(r"http\S+", message.get_content())[0]).path

    def __enter__(self):
        self.server.start()
        return self

    def __exit__(self, *error):
        self.server.stop()
