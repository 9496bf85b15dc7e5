"""The job that follows a course's scores: it packs the answers, and measures each question's difficulty."""

from typing import Any

import numpy as np
from django.db.models import F
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from grading.models import Answer, PackedAnswers
from grading.report import packing
from grading.report.attempts import one_each
from grading.report.rows import real, records, whole
from grading.statistics.rasch import chance, fit_rasch
from grading.statistics.responses import Responses, is_marked_enough, numbered, sums
from quizzes.models import Difficulty, Job, Quiz
from quizzes.services import jobs
from quizzes.services.batches import batches


def measure(job: Job, state: int) -> None:
    """`state` only tells `queue_measurements` which scores this job has seen."""
    _pack(job)
    attempts = one_each("first").filter(quiz__course=job.course_id)
    answers = Answer.objects.filter(attempt__in=attempts, credit__isnull=False, waiver="")
    rows = records(
        answers,
        user=whole("attempt__user"),
        question=whole("variant__question"),
        credit=real("credit"),
        waits=(F("waits"), bool),
    )
    rows = rows[is_marked_enough(numbered(rows["question"])[1], rows["waits"])]
    measured = _difficulties(rows) if len(rows) else []
    stored = Difficulty.objects.filter(question__course=job.course_id)
    gone = set(stored.values_list("pk", flat=True)) - {each.question_id for each in measured}
    for ids in batches(gone):
        with jobs.step(job, 0.5, _("Measuring difficulties")):
            stored.filter(pk__in=ids).delete()
    for batch in batches(measured):
        with jobs.step(job, 0.9, _("Measuring difficulties")):
            Difficulty.objects.bulk_create(
                batch,
                update_conflicts=True,
                unique_fields=["question"],
                update_fields=["logit", "error", "chance", "responses"],
            )


def _pack(job: Job) -> None:
    quiz_ids = list(Quiz.objects.filter(course=job.course_id).values_list("pk", flat=True))
    for quiz_id, stamps in packing.stamps_of(quiz_ids).items():
        if not PackedAnswers.objects.filter(quiz=quiz_id, stamps=stamps).exists():
            stored = packing.read({quiz_id: stamps}).stored_for(quiz_id)
            with jobs.step(job, 0.2, _("Measuring difficulties")):
                stored.save()


def _difficulties(rows: NDArray[Any]) -> list[Difficulty]:
    questions, item = np.unique(rows["question"], return_inverse=True)
    _first, student = numbered(rows["user"])
    fit = fit_rasch(Responses(student, item, rows["credit"].copy(), np.ones(len(rows))))
    columns = np.c_[fit.difficulty, fit.error, chance(-fit.difficulty), sums(item)].round(4).tolist()
    return [
        Difficulty(question_id=question, logit=logit, error=error, chance=right, responses=int(responses))
        for question, (logit, error, right, responses) in zip(questions.tolist(), columns, strict=True)
    ]
