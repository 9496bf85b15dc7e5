"""Private PostgreSQL and Redis servers on loopback, started when a test first needs one."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import SystemRandom

import psycopg
import pytest

SUITE_ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"

_numbers = count(1)


def program(name, what):
    """The program's path. Skips the test if it is not installed."""
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))), os.environ["PATH"]]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"{what} is not installed")


def free_port():
    for port in _own_ports():
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free.")


@cache
def _own_ports():
    """A port lies open until its server starts, so no other test process, nor the system, may give it out."""
    index = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = list(range(20_000 + index, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))))
    SystemRandom().shuffle(ports)
    return iter(ports)


def wait_until(condition, what, seconds=60, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _run_until_exit(command, stop_signal, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    atexit.register(process.wait)
    atexit.register(process.send_signal, stop_signal)
    process.again = lambda: _run_until_exit(command, stop_signal, **options)
    return process


def start_postgresql(port, password=None):
    """A new server whose one user is `quizsite`. Returns its process."""
    initdb = Path(program("initdb", "PostgreSQL")).resolve()
    folder = tempfile.mkdtemp(prefix="quizsite-postgresql-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    options = {"cwd": folder}
    if os.geteuid() == 0:
        # PostgreSQL refuses to run as root.
        options["user"] = "nobody"
        shutil.chown(folder, "nobody")
    Path(folder, "password").write_text(password or "unused")
    Path(folder, "password").chmod(0o644)
    access = ["-U", "quizsite", "-A", "scram-sha-256" if password else "trust", "--pwfile", "password"]
    arguments = ["-D", "data", *access, "-E", "UTF8", "--no-locale", "--no-sync"]
    subprocess.run([initdb, *arguments], check=True, capture_output=True, **options)
    server = [initdb.with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", folder]
    process = _run_until_exit(server, signal.SIGINT, **options)
    ready = [initdb.with_name("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port), "-U", "quizsite"]
    wait_until(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL")
    return process


@cache
def _postgresql():
    start_postgresql(port := free_port())
    return f"postgresql://quizsite@127.0.0.1:{port}"


def new_database():
    """The URL of an empty PostgreSQL database."""
    name = f"site{next(_numbers)}"
    with psycopg.connect(f"{_postgresql()}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{_postgresql()}/{name}"


def start_redis(port):
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--databases", "1000"]
    process = _run_until_exit([program("redis-server", "Redis"), *options], signal.SIGTERM)
    wait_until(lambda: is_listening(port), "Redis")
    return process


@cache
def _redis():
    start_redis(port := free_port())
    return f"redis://127.0.0.1:{port}"


def new_redis():
    """The URL of an empty Redis database."""
    return f"{_redis()}/{next(_numbers)}"
