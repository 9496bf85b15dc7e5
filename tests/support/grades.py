"""A course whose quizzes and scores are stored directly, for tests of what is made of them."""

from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from grading.models import Attempt
from quizzes.models import Quiz, Slot


def days(count):
    return timezone.now() + timedelta(days=count)


def add_quiz(course, title="Quiz", points=10, **fields):
    """It closed yesterday, unless the fields say otherwise."""
    quiz = Quiz.objects.create(
        course_id=course.id, title=title, **{"state": "open", "closes_at": days(-1), **fields}
    )
    Slot.objects.create(quiz=quiz, kind="choice", count=1, points=points)
    return quiz


def add_attempt(person, quiz, score, **fields):
    """With None as its score it is under way."""
    return Attempt.objects.create(
        quiz=quiz,
        user=person.user,
        number=quiz.attempts.filter(user=person.user).count() + 1,
        started_at=days(-2),
        submitted_at=None if score is None else days(-2),
        score=None if score is None else Decimal(str(score)),
        max_score=quiz.slots.get().points,
        **{"mode": "graded", **fields},
    )


def gradebook(course):
    return {row["username"]: row for row in course.list("gradebook")}


def save_table(course, name, rows, existing=0):
    """Fills in the categories or the letters, as the page does."""
    form = {"save": name, f"{name}-TOTAL_FORMS": len(rows), f"{name}-INITIAL_FORMS": existing}
    for index, row in enumerate(rows):
        form |= {f"{name}-{index}-{field}": value for field, value in row.items()}
    return course.teacher.post(f"{course.path}scores/scheme/", form)


def excuse(course, person, quiz, **form):
    return course.teacher.post(f"{course.path}scores/students/{person.user.pk}/", {"quiz": quiz.pk, **form})
