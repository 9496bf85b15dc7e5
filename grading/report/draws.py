"""Compares students' draws, by the difficulties that a worker has stored."""

import numpy as np

from grading.models import AttemptQuerySet
from grading.report.shapes import DrawsReport, HarderDraw
from grading.report.sheet import Sheet
from grading.statistics.fairness import FEWEST_FOR_DRAWS, draws
from grading.statistics.responses import known, numbered, sums
from quizzes.evidence import FEWEST_RESPONSES


def draws_report(sheet: Sheet, attempts: AttemptQuerySet, out_of: float) -> DrawsReport:
    report = DrawsReport(state="same", hardest=None, mean=None, easiest=None, harder=[])
    responses, students = sheet.responses, len(sheet.users)
    if students < FEWEST_RESPONSES:
        return report | {"state": "too_few"}
    first, pair = numbered(responses.student, responses.item)
    if (sums(pair) * students == sums(responses.item)[responses.item[first]]).all():
        return report
    logit, error, measured = np.array(
        [(item.rasch, item.rasch_error, item.rasch_responses) for item in sheet.items], float
    ).T
    # The last few students can bring questions that the fit has not met. Those count as ordinary, and unsure.
    if np.isnan(logit[responses.item]).mean() > 0.1:
        return report | {"state": "not_measured"}
    if np.median(measured[responses.item]) < FEWEST_FOR_DRAWS:
        return report | {"state": "too_few"}
    found = draws(responses, np.nan_to_num(logit, nan=float(np.nanmean(logit))), np.nan_to_num(error, nan=1))
    worst = np.flatnonzero(found.is_harder)
    handicaps = dict(zip(sheet.users[worst].tolist(), (out_of * found.handicap[worst]).tolist(), strict=True))
    rows = attempts.filter(user__in=handicaps).values_list(
        "pk", "user", "user__username", "user__name", "score"
    )
    harder = [
        HarderDraw(
            attempt=str(pk),
            username=username,
            name=name,
            score=float(score or 0),
            handicap=round(handicaps[user], 2),
        )
        for pk, user, username, name, score in rows
    ]
    return DrawsReport(
        state="compared",
        hardest=known(out_of * found.expected.min()),
        mean=known(out_of * found.expected.mean()),
        easiest=known(out_of * found.expected.max()),
        harder=sorted(harder, key=lambda each: -each["handicap"]),
    )
