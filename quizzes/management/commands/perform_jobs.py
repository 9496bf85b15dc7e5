import gc
import os
import sys
from typing import Any

from django.core.management.base import BaseCommand

from quizzes.job_handlers import perform
from quizzes.models import Job
from quizzes.processes import exit_with_parent


class Command(BaseCommand):
    help = "Used by a worker: runs the heavy jobs that it has claimed, and writes a byte after each."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        exit_with_parent()
        # Students' pages come first.
        os.nice(5)
        # A job keeps most of what it makes, so the usual collections find little and cost a seventh of it.
        gc.set_threshold(50_000)
        # What a library prints must not pass for that byte.
        replies = os.dup(sys.stdout.fileno())
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        for line in sys.stdin:
            job_id, claim = map(int, line.split())
            if job := Job.objects.filter(pk=job_id, claims=claim).first():
                perform(job)
            os.write(replies, b".")
