"""A page of 100 results from each long list of the API, in a large course: python -m benchmarks.api"""

import argparse
import os
import statistics
import tempfile
from datetime import timedelta
from itertools import cycle, islice
from random import Random
from typing import Any

import django

from benchmarks.client import report
from benchmarks.gradebook import add_history, measure

BANK = 10_000
BURST = 3000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--quizzes", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"QUIZSITE_DATA": folder, "DJANGO_SETTINGS_MODULE": "quizsite.settings"}
        django.setup()
        from quizsite import database

        database.migrate()
        client, paths = add_course(options.students, options.quizzes)
        report("course", f"{options.students:,} students, {options.quizzes} quizzes, {BANK:,} questions")
        for what, path in paths.items():
            page = client.get(path).json()
            assert len(page["results"]) == 100, what
            wall, cpu, queries = map(
                statistics.median, zip(*(measure(client, path) for _ in range(15)), strict=True)
            )
            report(what, f"{wall:.0f} ms ({cpu:.0f} ms CPU), {queries} queries")
        burst = [client.get("/api/v1/me/").status_code for _ in range(BURST)]
        report(f"refused in a burst of {BURST:,}", str(BURST - burst.count(200)))
        for what, path in (("schema", "/api/v1/schema/"), ("reference page", "/api/")):
            first, again = (measure(client, path)[1] for _ in range(2))
            report(what, f"{first:.0f} ms CPU the first time, then {again:.0f} ms")


def add_course(size: int, quiz_count: int) -> tuple[Any, dict[str, str]]:
    """Returns an instructor's client, and what to measure."""
    from django.db import transaction
    from django.test import Client
    from django.utils import timezone

    from grading.models import Attempt
    from quizsite.accounts.services.tokens import issue_tokens, users_without_password
    from quizzes.cloning import clone
    from quizzes.models import Concept, Question, Role
    from quizzes.services.courses import enrol
    from quizzes.services.starter_course import TOPICS, add_built_in_course

    with transaction.atomic():
        teacher, *students = users_without_password([f"user-{number}" for number in range(size + 1)])
        course = add_built_in_course(teacher, "Large", TOPICS)
        enrol(course, students, Role.STUDENT)
        for model, rows in (
            (Concept, course.concepts.all()),
            (Question, course.questions.filter(calculation="")),
        ):
            model.objects.bulk_create(clone(each) for each in islice(cycle(rows), BANK - rows.count()))
        add_history(course, students, quiz_count)
        Attempt.objects.update(changed_at=timezone.now() - timedelta(days=1))
        changed = Random(0).sample(list(Attempt.objects.values_list("pk", flat=True)), 150)
        Attempt.objects.filter(pk__in=changed).update(changed_at=timezone.now())

    client = Client(
        SERVER_NAME="localhost", headers={"Authorization": f"Bearer {issue_tokens([teacher])[0]}"}
    )
    path, since = f"/api/v1/courses/{course.pk}", timezone.now() - timedelta(hours=1)
    return client, {
        "attempts": f"{path}/attempts/",
        "attempts, a later page": client.get(f"{path}/attempts/?limit=1000")
        .json()["next"]
        .replace("=1000", "=100"),
        "attempts changed in the last hour": f"{path}/attempts/?updated_since={since:%Y-%m-%dT%H:%MZ}",
        "people": f"{path}/people/",
        "concepts": f"{path}/concepts/",
        "questions": f"{path}/questions/",
        "questions, filtered": f"{path}/questions/?kind=choice&status=approved&q=the",
        "progress in a quiz": f"/api/v1/quizzes/{course.quizzes.last().pk}/progress/",
        "gradebook": f"{path}/gradebook/",
        "results by topic": f"{path}/gradebook/topics/",
    }


if __name__ == "__main__":
    main()
