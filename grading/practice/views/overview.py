"""A course's practice page: what is due, the ways to practise, and how each topic stands."""

from django.db.models import F, Sum
from django.http import HttpResponse

from grading.practice.access import find_practice
from grading.practice.progress import due_count, frequent_mistakes, mastery_by_topic, missed_count
from grading.practice.queues import memories
from grading.practice.reasons import why_empty, why_some_are_held
from grading.practice.services.mock_exams import open_mock_exam
from grading.practice.views.mock_exams import MockExamForm
from grading.practice.views.shown import practice_page
from quizzes.access import SignedInRequest

MISTAKES_SHOWN = 10
MOCK_EXAMS_SHOWN = 5


def overview(request: SignedInRequest, course_id: int) -> HttpResponse:
    practice = find_practice(request.user, course_id)
    if practice.why_paused:
        return practice_page(request, practice, "overview")
    under_way = open_mock_exam(practice)
    topics = mastery_by_topic(practice)
    finished = practice.learner.mock_exams.exclude(submitted_at=None).order_by("-submitted_at")
    parts = F("exercises__part_count")
    upcoming = memories(practice).filter(due_at__gt=practice.now).order_by("due_at")
    return practice_page(
        request,
        practice,
        "overview",
        topics=topics,
        can_practise=any(each.can_be_drilled for each in topics),
        unmet=sum(each.unmet for each in topics),
        why_empty="" if topics else why_empty(practice),
        held=why_some_are_held(practice.limits),
        due=due_count(practice),
        next_due_at=upcoming.values_list("due_at", flat=True).first(),
        missed=missed_count(practice),
        mistakes=frequent_mistakes(practice, MISTAKES_SHOWN),
        under_way=under_way,
        form=MockExamForm(None, [each.topic for each in topics if each.can_be_drilled]),
        mock_exams=finished.annotate(score=Sum(parts * F("exercises__credit")), most=Sum(parts))[
            :MOCK_EXAMS_SHOWN
        ],
    )
