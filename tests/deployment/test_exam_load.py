"""What a large exam needs from the real server."""

import socket
import sys
from contextlib import ExitStack

import psycopg

from tests.support.site import MANAGE, Site, every

FEW_FILES = (
    "import os, resource, sys; kind = resource.RLIMIT_NOFILE; "
    "resource.setrlimit(kind, (128, resource.getrlimit(kind)[1])); os.execv(sys.argv[1], sys.argv[1:])"
)


def test_more_students_can_stay_connected_than_the_shell_allows_files(tmp_path):
    with Site(tmp_path, program=[sys.executable, "-c", FEW_FILES, *MANAGE]) as site, ExitStack() as room:
        site.start("--no-worker", "--web-processes", "1")
        for _student in range(200):
            connection = room.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=20))
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert connection.recv(1000).startswith(b"HTTP/1.1 200")


def test_a_save_succeeds_at_once_after_postgresql_has_ended_its_connections(tmp_path):
    with Site(tmp_path, on_servers=True) as site:
        site.run("demo", "--students", 1, "--no-history")
        student = site.start("--no-worker", "--web-processes", "1").api("demo-student-1")
        [course] = every(student, "courses/")
        [quiz] = every(student, f"courses/{course['id']}/quizzes/")
        attempt = student.post(f"quizzes/{quiz['id']}/attempts/").json()
        path = f"attempts/{attempt['id']}/"
        for value in (0, 1):
            assert {
                student.put(f"{path}answers/1/", json={"value": value}).status_code for _ in range(3)
            } == {200}
            assert student.get(path).json()["questions"][0]["value"] == value
            with psycopg.connect(site.env["DATABASE_URL"]) as database:
                ended = database.execute(
                    "SELECT pg_terminate_backend(pid, 20000) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
                )
                assert ended.rowcount >= 3
