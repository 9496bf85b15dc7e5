"""Practice is found through the user's membership or their private notes. Anyone else gets a 404."""

import json
from typing import TYPE_CHECKING
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from grading.models import Exercise, MockExam
from grading.practice.paper import questions_in
from grading.practice.services.opening import Practice, open_practice
from quizzes.access import ANYONE, course_ids, membership, private_courses
from quizzes.models import Picture

if TYPE_CHECKING:
    from quizsite.accounts.models import User


def find_practice(user: "User", course_id: int) -> Practice:
    try:
        member = membership(user, course_id, ANYONE)
    except Http404:
        return open_practice(
            user, get_object_or_404(private_courses(user), pk=course_id), None, timezone.now()
        )
    return open_practice(user, member.course, member, timezone.now())


def find_exercise(user: "User", exercise_id: UUID) -> tuple[Exercise, Practice]:
    """One in a mock exam is found only once that has been submitted."""
    own = Exercise.objects.filter(learner__user=user).exclude(mock_exam__isnull=False, answered_at=None)
    exercise = get_object_or_404(own.select_related("learner", "topic"), pk=exercise_id)
    return exercise, find_practice(user, exercise.learner.course_id)


def find_mock_exam(user: "User", mock_exam_id: UUID) -> tuple[MockExam, Practice]:
    own = MockExam.objects.filter(learner__user=user).select_related("learner")
    mock_exam = get_object_or_404(own, pk=mock_exam_id)
    return mock_exam, find_practice(user, mock_exam.learner.course_id)


def find_practised_picture(user: "User", digest: str) -> Picture:
    """Any of one's own notes, and any that an exercise's page holds as it stands."""
    pictures = Picture.objects.filter(digest=digest)
    if own := pictures.filter(course__in=private_courses(user)).first():
        return own
    for picture in pictures.filter(course__in=course_ids(user)):
        practice = find_practice(user, picture.course_id)
        exercises = list(practice.learner.exercises.filter(content__icontains=digest))
        for exercise in practice.supply.still_allowed(exercises):
            if digest in json.dumps(questions_in(exercise, practice.limits)):
                return picture
    raise Http404
