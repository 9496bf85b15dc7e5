"""The child process in which a worker runs heavy jobs.

There a job can be stopped, and cannot crash the worker. The process takes jobs while more are waiting,
because loading takes longer than a usual import, and then ends, which gives its memory back.
"""

import select
import threading
import time
from contextlib import suppress

from django.utils.translation import gettext as _

from quizzes.models import Job
from quizzes.processes import spawn
from quizzes.services import jobs

TIME_LIMIT_MINUTES = 30


class JobProcess:
    def __init__(self, stopping: threading.Event) -> None:
        self._stopping = stopping
        self._process = spawn("perform_jobs", pipes=True)

    def __enter__(self) -> "JobProcess":
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.communicate()

    def run(self, job: Job) -> bool:
        """Takes a claimed job. Returns whether the process is fit for another."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        deadline, renewed = time.monotonic() + TIME_LIMIT_MINUTES * 60, time.monotonic()
        with suppress(BrokenPipeError):
            requests.write(f"{job.pk} {job.claims}\n".encode())
        while not select.select([replies], [], [], 0.1)[0]:
            if self._stopping.is_set():
                jobs.hand_back(job)
                return False
            if time.monotonic() > deadline:
                jobs.fail(
                    job,
                    _("This took over %d minutes. Split the notes into smaller files.") % TIME_LIMIT_MINUTES,
                )
                return False
            if time.monotonic() - renewed > jobs.LEASE.total_seconds() / 4:
                renewed = time.monotonic()
                if not jobs.renew_lease(job):
                    return False
        if replies.read(1):
            return True
        jobs.record_crash(job)
        return False
