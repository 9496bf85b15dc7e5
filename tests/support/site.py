"""The whole site as real processes."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support import servers

ROOT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


class Site:
    def __init__(self, folder, *, program=MANAGE, on_servers=servers.SUITE_ON_POSTGRESQL, **settings):
        self.folder, self.program = Path(folder), program
        self.port = servers.free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
        self.env = {name: value for name, value in os.environ.items() if name not in inherited}
        self.env["QUIZSITE_DATA"] = str(self.folder / "data")
        if on_servers:
            self.env |= {"DATABASE_URL": servers.new_database(), "REDIS_URL": servers.new_redis()}
        self.env |= settings
        self.process = None

    def run(self, *arguments, check=True, input=None):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=600, input=input
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def start(self, *arguments):
        servers.wait_until(self.launch(*arguments)._is_ready, "the site")
        return self

    def launch(self, *arguments):
        """Does not wait until it answers."""
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*self.program, "start", "--port", str(self.port), *arguments],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz", verify=False).status_code == 200
        except httpx.TransportError:
            return False

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def owner_link(self):
        return re.search(r"\S+/invitation/\S+", self.log)[0]

    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def cpu_seconds(self):
        return cpu_seconds_of(self.processes())

    def memory(self):
        """Its processes' PSS, in bytes."""
        return sum(process.memory_full_info().pss for process in self.processes())

    def stop(self):
        """As Ctrl-C does. Returns the exit status."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
        return self.process and self.process.wait(timeout=30)

    def api(self, username):
        token = self.run("token", username).stdout.strip()
        return httpx.Client(
            base_url=f"{self.url}/api/v1/", headers={"Authorization": f"Bearer {token}"}, timeout=60
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


def cpu_seconds_of(processes):
    """With that of their children which have ended."""
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def finished_job(api, job_id, seconds=60):
    def finished():
        job = api.get(f"jobs/{job_id}/").json()
        return job if job["state"] in ("done", "failed") else None

    return servers.wait_until(finished, f"job {job_id}", seconds)


def every(api, path):
    """All the results of a list, through its pages."""
    while path:
        page = api.get(path).json()
        yield from page["results"]
        path = page["next"]
