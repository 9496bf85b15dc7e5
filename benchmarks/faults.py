"""The drill's two deployments, and what goes wrong in each. It touches only processes that it started."""

import sqlite3
import subprocess
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
import psycopg

from quizsite.data_folder import DATABASE_FILE
from tests.support import servers
from tests.support.site import MANAGE, Site

DOWN_FOR = 3
RECEIVER = {"QUIZSITE_PRIVATE_HOSTS": "127.0.0.1"}


@dataclass(frozen=True)
class Deployment:
    folder: Path
    sites: list[Site]
    faults: dict[str, Callable[[], object]]
    kill_workers: Callable[[], None]
    connect: Callable[[], Any]

    def ask(self, query: str) -> Any:
        """One row, for what the API does not tell."""
        with closing(self.connect()) as database:
            return database.execute(query).fetchone()


def embedded(folder: str, stack: ExitStack) -> Deployment:
    site = stack.enter_context(Site(folder, on_servers=False, **RECEIVER)).start()

    def running(command: str) -> list[psutil.Process]:
        return [each for each in site.processes()[1:] if command in each.cmdline()]

    def kill_worker() -> None:
        _kill(running("worker") + running("perform_jobs"))

    faults: dict[str, Callable[[], object]] = {
        "killing the web processes": lambda: _kill(running("start")),
        "killing the worker": lambda: _kill(running("worker")),
        "failing every write": lambda: _without_disk(site.processes()),
        "killing the whole site": lambda: _crash(site),
    }
    database = Path(site.env["QUIZSITE_DATA"], DATABASE_FILE)
    return Deployment(
        Path(folder), [site], faults, kill_worker, lambda: sqlite3.connect(database, timeout=30)
    )


def on_servers(folder: str, stack: ExitStack) -> Deployment:
    database_port, redis_port = servers.free_port(), servers.free_port()
    running = {
        "PostgreSQL": servers.start_postgresql(database_port),
        "Redis": servers.start_redis(redis_port),
    }
    settings = RECEIVER | {
        "DATABASE_URL": f"postgresql://quizsite@127.0.0.1:{database_port}/postgres",
        "REDIS_URL": f"redis://127.0.0.1:{redis_port}/0",
        "QUIZSITE_SECRET_KEY": "shared-by-the-servers-of-one-drill",
    }
    sites = []
    for name in ("first", "second"):
        Path(folder, name).mkdir()
        site = stack.enter_context(Site(Path(folder, name), on_servers=False, **settings))
        sites.append(site.start("--no-worker", "--web-processes", "1"))

    def run(command: str) -> subprocess.Popen[bytes]:
        with Path(folder, f"{command}.log").open("a") as log:
            process = subprocess.Popen([*MANAGE, command], env=sites[0].env, stderr=log)
        stack.callback(lambda: _kill(_family(process)))
        return process

    workers = [run("worker"), run("worker")]
    run("beat")

    def replace_workers() -> None:
        _kill(each for worker in workers for each in _family(worker))
        workers[:] = [run("worker"), run("worker")]

    def restart(name: str) -> None:
        _kill(_family(running[name]))
        running[name].wait()
        time.sleep(DOWN_FOR)
        running[name] = running[name].again()

    def fill_the_databases_disk() -> None:
        _without_disk(_family(running["PostgreSQL"]))
        restart("PostgreSQL")

    faults: dict[str, Callable[[], object]] = {
        "killing one web server": lambda: _crash(sites[1], "--no-worker", "--web-processes", "1"),
        "killing both workers": replace_workers,
        "killing Redis": lambda: restart("Redis"),
        "killing PostgreSQL": lambda: restart("PostgreSQL"),
        "failing PostgreSQL's writes": fill_the_databases_disk,
    }
    return Deployment(
        Path(folder), sites, faults, replace_workers, lambda: psycopg.connect(settings["DATABASE_URL"])
    )


def _family(process: subprocess.Popen[bytes]) -> list[psutil.Process]:
    if process.poll() is not None:
        return []
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def _kill(processes: Iterable[psutil.Process]) -> None:
    for process in list(processes):
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _crash(site: Site, *arguments: str) -> None:
    _kill(site.processes())
    site.process.wait()
    (site.folder / "earlier.log").write_text(site.log)
    time.sleep(DOWN_FOR)
    site.start(*arguments)


def _without_disk(processes: list[psutil.Process]) -> None:
    for limit, pause in (("0", DOWN_FOR), ("unlimited", 0)):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                # As the process's own user: where the drill is root, it starts PostgreSQL as another.
                command = ["prlimit", f"--pid={process.pid}", f"--fsize={limit}:"]
                done = subprocess.run(command, user=process.uids().real, capture_output=True)
                assert done.returncode == 0 or not process.is_running(), done.stderr
        time.sleep(pause)
