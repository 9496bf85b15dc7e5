"""Keeps two sites off one port. On Linux, Granian would quietly deal the requests out between them."""

import atexit
import errno
import socket
import sys

from django.core.management.base import CommandError


def reserve_port(host: str, port: int) -> str:
    """Returns the host's address."""
    if not 0 < port < 65536:
        raise CommandError("The port must be between 1 and 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            address = str(probe.getsockname()[0])
        if sys.platform == "linux":
            # Nothing listens while the site migrates and loads, so it holds a name that ends with it.
            name = socket.socket(socket.AF_UNIX)
            atexit.register(name.close)
            name.bind(f"\0quizsite {address} {port}")
    except OSError as problem:
        if problem.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop the program that has it, or choose another: "
                f'start --port {port + 1}, or make run ARGS="--port {port + 1}".'
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {problem.strerror}") from None
    return address
