"""Graded answers enter the schedule when the student next looks, which costs an exam nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import groupby
from statistics import fmean

from django.db import transaction
from django.db.models import F, FloatField
from django.db.models.functions import Cast

from grading.disclosure import Shows
from grading.marks import marks
from grading.models import Answer, Attempt, Learner, Repetition
from grading.practice.services.memory import lock_learner, reschedule, title_of


def catch_up(learner: Learner, submitted: Mapping[Attempt, Shows]) -> None:
    """Follows regrades, and forgets an attempt that is reopened or whose keys are hidden again."""
    shown = {attempt: shows for attempt, shows in submitted.items() if shows.keys}
    digests = _digests(shown)
    if digests == learner.attempts_seen:
        return
    with transaction.atomic():
        seen = lock_learner(learner).attempts_seen
        changed = {pk for pk in seen.keys() | digests.keys() if seen.get(pk) != digests.get(pk)}
        outdated = learner.repetitions.filter(attempt__in=changed)
        subjects = list(outdated.values_list("subject", flat=True))
        if Attempt.objects.filter(pk__in=seen.keys()).count() < len(seen):
            # An attempt that was deleted took its repetitions with it.
            subjects += learner.memories.values_list("subject", flat=True)
        outdated.delete()
        fresh = {attempt: shows for attempt, shows in shown.items() if str(attempt.pk) in changed}
        added = Repetition.objects.bulk_create(_repetitions(learner, fresh))
        reschedule(learner, [*subjects, *(each.subject for each in added)])
        learner.attempts_seen = digests
        learner.save(update_fields=["attempts_seen"])


def _digests(attempts: Mapping[Attempt, Shows]) -> dict[str, str]:
    credits = defaultdict(list)
    # A plain number is quicker to load than a decimal.
    rows = Answer.objects.filter(attempt__in=attempts).order_by("attempt", "position")
    for attempt_id, *row in rows.values_list("attempt", Cast("credit", FloatField()), "waiver", "waits"):
        credits[attempt_id].append(row)
    return {
        str(attempt.pk): sha256(f"{attempt.submitted_at} {shows} {credits[attempt.pk]}".encode()).hexdigest()[
            :16
        ]
        for attempt, shows in attempts.items()
    }


def _repetitions(learner: Learner, attempts: Mapping[Attempt, Shows]) -> Iterator[Repetition]:
    """A question that was waived or waits for a marker says nothing of what the student knows."""
    by_id = {attempt.pk: attempt for attempt in attempts}
    rows = Answer.objects.filter(attempt__in=attempts).select_related("variant").defer("variant__shown")
    answers = list(rows.annotate(subject=F("variant__question__subject")).order_by("attempt", "position"))
    marked = zip(answers, marks(answers), strict=True)
    for (attempt_id, _variant), group in groupby(
        marked, lambda each: (each[0].attempt_id, each[0].variant_id)
    ):
        parts = [(a, mark) for a, mark in group if a.credit is not None and not (a.waiver or a.waits)]
        if not parts:
            continue
        attempt, first = by_id[attempt_id], parts[0][0]
        feedback = next((marked.mark.feedback for answer, marked in parts if answer.credit != 1), "")
        yield Repetition(
            learner=learner,
            subject=first.subject,
            title=title_of(first.variant.marking),
            question_id=first.variant.question_id,
            attempt=attempt,
            at=attempt.submitted_at or attempt.started_at,
            credit=fmean(answer.credit or 0 for answer, _marked in parts),
            feedback=feedback if attempts[attempt].solutions else "",
        )
