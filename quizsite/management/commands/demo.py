from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from grading.services.simulated_term import add_simulated_term
from grading.simulation.students import CLASS_SIZE
from quizsite import database
from quizsite.accounts.models import DEMO_PREFIX, User
from quizsite.accounts.services.tokens import users_without_password
from quizzes.models import Course, Role
from quizzes.quiz_settings import QuizSettings
from quizzes.services.courses import enrol
from quizzes.services.starter_course import add_starter_course

MAX_STUDENTS = 100_000
MIDTERM = QuizSettings(
    title="Midterm", minutes=60, attempts_allowed=1, keys_shown="released", solutions_shown="released"
)


class Command(BaseCommand):
    help = "Adds a demo course with a published quiz, and a simulated term of scores. Safe to run again."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--students", type=int, default=30, help="default: 30")
        parser.add_argument("--no-history", action="store_true", help="leave out the simulated term")

    def handle(self, *, students: int, no_history: bool, **options: Any) -> None:
        if not 0 <= students <= MAX_STUDENTS:
            raise CommandError(f"--students must be between 0 and {MAX_STUDENTS:,}.")
        database.migrate()
        names = ["instructor", "outsider", *(f"student-{number}" for number in range(1, students + 1))]
        with transaction.atomic():
            instructor, _, *class_list = users_without_password([DEMO_PREFIX + name for name in names])
            User.objects.filter(pk=instructor.pk).update(can_teach=True)
            course = Course.objects.filter(is_starter=True, memberships__user=instructor).first()
            if course is None:
                course = add_starter_course(instructor, "Demo course", MIDTERM, choice=12, numeric=8).course
            enrol(course, class_list, Role.STUDENT)
        also = "" if no_history else f"“{_simulated_term(instructor).title}” has a term of scores.\n"
        self.stderr.write(
            f"The demo course is ready, with {students} student{pluralize(students)} "
            f"and the quiz “Midterm”.\n{also}"
            f"The users have no password. `changepassword {instructor.username}` sets one, "
            f"and `token {instructor.username}` prints an API token.",
            style_func=str,
        )


@transaction.atomic
def _simulated_term(instructor: User) -> Course:
    """A course of its own with students of its own, so that the demo course stays untouched."""
    numbers = range(1, CLASS_SIZE + 1)
    students = users_without_password([f"{DEMO_PREFIX}simulated-{number}" for number in numbers])
    if course := Course.objects.filter(is_starter=True, memberships__user=students[0]).first():
        return course
    for number, student in zip(numbers, students, strict=True):
        student.name = f"Simulated student {number}"
    User.objects.bulk_update(students, ["name"])
    return add_simulated_term(instructor, students, now=timezone.now())
