import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from quizzes.job_handlers import perform
from quizzes.models import Job
from quizzes.processes import exit_with_parent


class Command(BaseCommand):
    help = "Used by a worker: runs one heavy job that it has claimed."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job_id", type=int)
        parser.add_argument("claim", type=int)

    def handle(self, *, job_id: int, claim: int, **options: Any) -> None:
        exit_with_parent()
        # Students' pages come first.
        os.nice(5)
        if job := Job.objects.filter(pk=job_id, claims=claim).first():
            perform(job)
