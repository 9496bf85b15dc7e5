"""The gradebook of a large class: python -m benchmarks.gradebook

Every student has a history: most quizzes sat, some twice, some missed, with 20 answers in each attempt.
"""

import argparse
import os
import statistics
import tempfile
import time
from datetime import timedelta
from random import Random
from typing import Any

import django

from benchmarks.client import report
from tests.support.site import Site

QUESTIONS, TOPICS = 20, 17


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--quizzes", type=int, default=50)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # A database of its own, whatever the shell points to.
        own = Site(folder).env
        os.environ.clear()
        os.environ |= own | {"DJANGO_SETTINGS_MODULE": "quizsite.settings"}
        django.setup()
        from quizsite import database

        database.migrate()
        small, large = add_class("small", 20, 5), add_class("large", options.students, options.quizzes)
        report("class", f"{options.students:,} students, {options.quizzes} quizzes")
        for what, (client, path) in large.items():
            timings = [measure(client, path) for _ in range(3 if "download" in what else 9)]
            wall, cpu, queries = map(statistics.median, zip(*timings, strict=True))
            few = measure(*small[what])[2]
            report(what, f"{wall:.0f} ms ({cpu:.0f} ms CPU), {queries} queries; {few} for 20 by 5")


def measure(client: Any, path: str) -> tuple[float, float, int]:
    from django.db import connection

    queries = []

    def count(execute: Any, *arguments: Any) -> Any:
        queries.append(1)
        return execute(*arguments)

    wall, cpu = time.perf_counter(), time.process_time()
    with connection.execute_wrapper(count):
        response = client.get(path)
        assert response.status_code == 200
        response.getvalue()
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu), len(queries)


def add_class(name: str, size: int, quiz_count: int) -> dict[str, tuple[Any, str]]:
    """Returns what to measure in it."""
    from django.db import connection, transaction
    from django.test import Client

    from grading.models import Category
    from grading.services import grading_scheme
    from quizsite.accounts.services.tokens import issue_tokens, users_without_password
    from quizzes.models import Accommodation, Role
    from quizzes.services.courses import create_course, enrol

    with transaction.atomic():
        teacher, *students = users_without_password([f"{name}-{number}" for number in range(size + 1)])
        course = create_course(teacher, name, is_starter=True)
        enrol(course, students, Role.STUDENT)
        members = list(course.memberships.filter(role=Role.STUDENT))
        Accommodation.objects.bulk_create(Accommodation(member=each, extra_days=2) for each in members[::20])
        grading_scheme.set_letters(course, [("A", 90), ("B", 80), ("C", 70), ("F", 0)])
        homework = Category(title="Homework", weight=40, drop_lowest=2, takes="homework")
        grading_scheme.set_categories(course, [homework, Category(title="Exams", weight=60, takes="exam")])
        add_history(course, students, quiz_count)
    if connection.vendor == "postgresql":
        # As its own housekeeping would have done during a term.
        connection.cursor().execute("VACUUM ANALYZE")
    staff, student = (Client(SERVER_NAME="localhost") for _ in range(2))
    staff.force_login(teacher, "quizsite.accounts.backend.Backend")
    student.force_login(students[0], "quizsite.accounts.backend.Backend")
    program = Client(
        SERVER_NAME="localhost", headers={"Authorization": f"Bearer {issue_tokens([teacher])[0]}"}
    )
    path = f"/courses/{course.pk}"
    return {
        "gradebook": (staff, f"{path}/scores/"),
        "gradebook, sorted by total": (staff, f"{path}/scores/?sort=-total"),
        "gradebook, searched": (staff, f"{path}/scores/?q=17"),
        "students falling behind": (staff, f"{path}/scores/behind/"),
        "map of topics": (staff, f"{path}/scores/topics/"),
        "map, sorted by a topic": (staff, f"{path}/scores/topics/?sort=topic-{course.topics.first().pk}"),
        "a student's own grades": (student, f"{path}/grades/"),
        "API, 100 students": (program, f"/api/v1{path}/gradebook/"),
        "CSV download": (staff, f"{path}/scores.csv"),
        "xlsx download": (staff, f"{path}/scores.xlsx"),
    }


def add_history(course: Any, students: list[Any], quiz_count: int) -> None:
    from django.db import connection
    from django.utils import timezone

    from grading.models import Answer, Attempt
    from quizzes.models import Question, Slot, Variant

    rng, now = Random(0), timezone.now()
    topics = [course.topics.create(title=f"Topic {number}") for number in range(TOPICS)]
    # Two million answers are too many for the ORM, so the database copies one set to each attempt.
    fields = [field for field in Answer._meta.concrete_fields if field.name not in ("id", "attempt")]
    columns = ", ".join(field.column for field in fields)
    copy = (
        f"INSERT INTO {Answer._meta.db_table} (attempt_id, {columns}) "
        f"SELECT a.id, {', '.join(f'b.{field.column}' for field in fields)} "
        f"FROM {Attempt._meta.db_table} a CROSS JOIN {Answer._meta.db_table} b "
        "WHERE a.quiz_id = %s AND a.id <> b.attempt_id AND b.id BETWEEN %s AND %s"
    )
    for number in range(quiz_count):
        closes_at = now - timedelta(days=quiz_count - number - 2)
        purpose = "homework" if number % 5 else "exam"
        quiz = course.quizzes.create(
            title=f"Quiz {number}", state="open", purpose=purpose, closes_at=closes_at
        )
        points = 1 + number % 2
        Slot.objects.create(quiz=quiz, kind="choice", count=QUESTIONS, points=points)
        first, *_others = Attempt.objects.bulk_create(
            Attempt(
                quiz=quiz,
                user=student,
                mode="graded",
                number=turn + 1,
                started_at=closes_at,
                submitted_at=closes_at,
                score=points * rng.randint(6, QUESTIONS),
                max_score=points * QUESTIONS,
            )
            for student in rng.sample(students, len(students))
            for turn in range(rng.choices((0, 1, 2), (5, 90, 5))[0])
        )
        answers = []
        for position in range(1, QUESTIONS + 1):
            topic = topics[(number + position % 3) % TOPICS]
            question = Question.objects.create(course=course, topic=topic, kind="choice", content={})
            variant = Variant.objects.create(question=question, shown={}, marking={})
            credit = int(rng.random() < 0.7)
            answers.append(
                first.answers.create(position=position, variant=variant, points=points, credit=credit)
            )
        with connection.cursor() as cursor:
            cursor.execute(copy, [quiz.pk, answers[0].pk, answers[-1].pk])


if __name__ == "__main__":
    main()
