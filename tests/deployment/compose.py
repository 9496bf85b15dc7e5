"""The services of docker-compose.yml as plain processes, with their own commands, settings and checks."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psycopg

from tests.support import servers
from tests.support.site import ROOT, Site


def resolved_config(**settings):
    command = [servers.program("docker-compose", "Docker Compose"), "--env-file", os.devnull]
    done = subprocess.run(
        [*command, "config", "--format", "json"],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], **settings},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


class Stack(Site):
    """Only addresses and folders are changed: each becomes a loopback port or a scratch folder."""

    def __init__(self, folder, **settings):
        super().__init__(folder, on_servers=False)
        self.ports = {"8000": self.port} | {port: servers.free_port() for port in ("5432", "6379", "2020")}
        self.services = resolved_config(COMPOSE_PROFILES="https", **settings)["services"]
        self.running = {}
        self.env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{self.env['PATH']}"
        self._outside = self.env
        self.env = self._environment("web")
        (self.folder / "secrets").mkdir()

    def localise(self, text):
        def local(match):
            if match["port"]:
                return str(self.ports[match["port"]])
            return f"{self.folder}{match['folder']}" if match["folder"] else "127.0.0.1"

        hosts = r"\b(?:web|postgres|redis)(?=:\d)|0\.0\.0\.0"
        pattern = rf"\b(?P<port>{'|'.join(self.ports)})\b|(?P<folder>/data|/secrets)\b|{hosts}"
        return re.sub(pattern, local, text.replace("$$", "$"))

    def _environment(self, service):
        settings = self.services[service].get("environment", {})
        return self._outside | {name: self.localise(value) for name, value in settings.items()}

    def _launch(self, service, command, **output):
        return subprocess.Popen(
            [self.localise(word) for word in command],
            env=self._environment(service),
            cwd=self.folder,
            start_new_session=True,
            **output,
        )

    def make_password(self):
        assert self._launch("password", self.services["password"]["command"]).wait() == 0
        return Path(self._environment("postgres")["POSTGRES_PASSWORD_FILE"]).read_text().strip()

    def _start_postgres(self):
        user, password = self._environment("postgres")["POSTGRES_USER"], self.make_password()
        process = servers.start_postgresql(self.ports["5432"], password)
        # The image makes a database that is named after the user.
        url = f"postgresql://{user}:{password}@127.0.0.1:{self.ports['5432']}/postgres"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {user}")
        return process

    def _start_caddy(self, log):
        caddyfile = self.folder / "Caddyfile"
        caddyfile.write_text(self.localise((ROOT / "deploy/Caddyfile").read_text()))
        state = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        command = [servers.program("caddy", "Caddy"), "run", "--config", caddyfile]
        return subprocess.Popen(command, env=self._environment("proxy") | state, stdout=log, stderr=log)

    def up(self, *services):
        for service in services:
            with (self.folder / f"{service}.log").open("a") as log:
                if service == "postgres":
                    process = self._start_postgres()
                elif service == "redis":
                    process = servers.start_redis(self.ports["6379"])
                elif service == "proxy":
                    process = self._start_caddy(log)
                else:
                    process = self._launch(service, self.services[service]["command"], stdout=log, stderr=log)
            self.running[service] = process
            self.wait_until_healthy(service)

    def wait_until_healthy(self, service):
        def healthy():
            assert self.running[service].poll() is None, self.log_of(service)
            return self.is_healthy(service)

        servers.wait_until(healthy, service)

    def is_healthy(self, service):
        form, *words = self.services[service]["healthcheck"]["test"]
        command = ["sh", "-c", *words] if form == "CMD-SHELL" else words
        if service in ("postgres", "proxy"):
            command[0] = servers.program(command[0], command[0])
        return self._launch(service, command, stdout=subprocess.DEVNULL).wait(timeout=60) == 0

    def down(self, *services):
        for service in services:
            process = self.running.pop(service)
            # SIGINT is the stop signal of PostgreSQL's image.
            process.send_signal(signal.SIGINT if service == "postgres" else signal.SIGTERM)
            process.wait(timeout=30)

    def log_of(self, service):
        return (self.folder / f"{service}.log").read_text()

    @property
    def log(self):
        return self.log_of("web")

    def stop(self):
        self.down(*reversed(self.running))
