import os
import signal
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.log import LogLevels
from granian.server import Server

from quizsite import database, lanes, web_server
from quizsite.accounts.services.invitations import invite_owner
from quizsite.port import reserve_port
from quizsite.worker_process import WorkerProcess
from quizzes.processes import exit_with_parent

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrates the database, then runs the web server and a worker until Ctrl-C."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on; default: 127.0.0.1")
        parser.add_argument(
            "--web-processes",
            type=int,
            default=min(max((os.cpu_count() or 1) // settings.CORES_A_WEB_PROCESS, 1), 4),
            help="default: one a core on PostgreSQL, half as many on SQLite; up to 4",
        )
        parser.add_argument("--no-worker", action="store_true", help="where `worker` runs on its own")

    def handle(self, *, port: int, host: str, web_processes: int, no_worker: bool, **options: Any) -> None:
        if web_processes < 1:
            raise CommandError("--web-processes must be at least 1.")
        address = reserve_port(host, port)
        database.migrate()
        url = settings.SITE_URL or _serve_locally(host, port)
        owner_link = invite_owner()
        database.disconnect()
        worker = None if no_worker else WorkerProcess()
        try:
            web_server.prepare()
            server = Server(
                "quizsite.wsgi:application",
                address=address,
                port=port,
                interface=Interfaces.WSGI,
                websockets=False,
                workers=web_processes,
                blocking_threads=lanes.SERVER_THREADS,
                backlog=4096,
                backpressure=web_server.MOST_CONNECTIONS,
                http=HTTPModes.http1,
                runtime_mode=RuntimeModes.st,
                respawn_failed_workers=True,
                workers_kill_timeout=2,
                log_level=LogLevels.error,
                # Without a handler of its own, it writes to the site's log.
                log_dictconfig={"handlers": {}, "loggers": {}},
            )
            server.on_startup(lambda: self.announce(url, host, owner_link))
            # Granian would reload when the terminal closes, and so keep the port. `nohup` still holds.
            ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
            on_hang_up = signal.SIG_IGN if ignored else server.signal_handler_interrupt
            server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
            loader = partial(_application, os.getpid(), settings.ALLOWED_HOSTS)
            server.serve(target_loader=loader, wrap_loader=False)
        finally:
            if worker:
                worker.stop()

    def announce(self, url: str, host: str, owner_link: str | None) -> None:
        self.stdout.write(f"\nQuizsite is running at {url}/ (Ctrl-C stops it)")
        self.stdout.write(f"Its data is in {settings.DATA_FOLDER}")
        if owner_link:
            self.stdout.write(
                f"\nCreate the owner's account with this one-time link:\n\n    {url}{owner_link}\n"
            )
        if host in EVERY_ADDRESS and not settings.SITE_URL:
            self.stderr.write(
                "Other computers are refused until QUIZSITE_URL holds the address that they use."
            )
        self.stdout.flush()


def _application(parent: int, allowed_hosts: list[str]) -> Callable[..., Any]:
    from quizsite.wsgi import application

    exit_with_parent(parent)
    import_module("quizsite.heartbeat").start_heartbeat()
    # Where web processes are not forked, as on macOS, they read the settings afresh.
    settings.ALLOWED_HOSTS = allowed_hosts
    return application  # type: ignore[no-any-return]


def _serve_locally(host: str, port: int) -> str:
    name = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    return f"http://{name}:{port}"
