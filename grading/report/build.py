"""Puts a quiz's report together, in a fixed number of queries."""

from collections.abc import Container
from math import ceil

import numpy as np
from django.utils import timezone

from grading.models import Attempt
from grading.report.attempts import one_each
from grading.report.draws import draws_report
from grading.report.findings import findings
from grading.report.rows import real, records, text
from grading.report.shapes import Band, Figures, QuestionReport, Report, Scores, SlotReport, Which
from grading.report.sheet import Item, Sheet
from grading.report.tally import Tallies
from grading.report.wording import title_of
from grading.services.submitting import submit_overdue
from grading.statistics.items import ItemStatistics, item_statistics
from grading.statistics.reliability import columns_by_slot, reliability
from grading.statistics.responses import Floats, Ints, known, numbered, sums
from quizzes.evidence import FEWEST_RESPONSES
from quizzes.models import Quiz

_MOST_BANDS = 25


def build_report(quiz: Quiz, which: Which = "first", *, detailed: Container[int] | None = None) -> Report:
    """Only the `detailed` questions get their `answers` and `thirds`; None is all of them."""
    submit_overdue(Attempt.objects.graded().filter(quiz=quiz), now=timezone.now())
    attempts = one_each(which).filter(quiz=quiz)
    totals = records(attempts, id=text("pk"), score=real("score"), out_of=real("max_score"))
    out_of = float(totals["out_of"].max(initial=0))
    sheet = Sheet(quiz, set(totals["id"].tolist()))
    responses, tallies = sheet.responses, Tallies(sheet)
    statistics = item_statistics(responses)
    students, variants = (_distinct(responses.item, each) for each in (responses.student, sheet.variant))
    questions = [
        _question(item, _figures(statistics, at, students[at]), students[at], variants[at])
        for at, item in enumerate(sheet.items)
    ]
    for at, question in enumerate(questions):
        if detailed is None or question["question"] in detailed:
            question["thirds"], question["answers"] = tallies[at].thirds, tallies[at].answers
    enough = len(sheet.users) >= FEWEST_RESPONSES
    whole = reliability(responses, columns_by_slot(responses, sheet.slot)) if enough else None
    report = Report(
        quiz=quiz.pk,
        attempts=which,
        students=len(totals),
        fewest_responses=FEWEST_RESPONSES,
        answers_waiting=sheet.waiting,
        answers_waived=sheet.waived,
        scores=_scores(totals["score"], out_of),
        alpha=known(whole.alpha) if whole else None,
        standard_error=known(whole.standard_error) if whole else None,
        findings=[],
        questions=questions,
        slots=_slots(sheet),
        draws=draws_report(sheet, attempts, out_of),
    )
    if enough:
        report["findings"] = findings(report, sheet, tallies, statistics)
    return report


def _distinct(group: Ints, values: Ints) -> list[int]:
    """How many different values each group has."""
    counts: list[int] = sums(group[numbered(group, values)[0]]).astype(int).tolist()
    return counts


def _figures(statistics: ItemStatistics, at: int, students: int) -> Figures:
    return Figures(
        responses=int(statistics.responses[at]),
        difficulty=known(statistics.difficulty[at]),
        discrimination=known(statistics.discrimination[at]) if students >= FEWEST_RESPONSES else None,
    )


def _question(item: Item, figures: Figures, students: int, variants: int) -> QuestionReport:
    return {
        "question": item.question,
        "part": item.part,
        "kind": item.kind,
        "title": title_of(item.stem, item.concept, item.part),
        "topic": item.topic,
        "students": students,
        "variants": variants,
        **figures,
        "rasch_difficulty": item.rasch if item.rasch_responses >= FEWEST_RESPONSES else None,
        "thirds": [],
        "answers": [],
    }


def _slots(sheet: Sheet) -> list[SlotReport]:
    responses = sheet.responses
    statistics = item_statistics(responses, sheet.slot)
    question = np.array([item.question for item in sheet.items], int)[responses.item]
    students, questions = (_distinct(sheet.slot, each) for each in (responses.student, question))
    places = {slot: at for at, slot in enumerate(sheet.slots.tolist())}
    rows = sheet.quiz.slots.values_list("pk", "kind", "topic__title")
    return [
        {
            "slot": slot,
            "kind": kind,
            "topic": topic or "",
            "questions": questions[at],
            **_figures(statistics, at, students[at]),
        }
        for slot, kind, topic in rows
        if (at := places.get(slot)) is not None
    ]


def _scores(scores: Floats, out_of: float) -> Scores:
    if not len(scores):
        return Scores(out_of=out_of, mean=None, median=None, standard_deviation=None, bands=[])
    # Bands of whole points, or some would hold more possible scores than others and stand out for that.
    top = max(out_of, scores.max())
    width = ceil((top + 1) / _MOST_BANDS)
    counts = np.bincount((scores.clip(0) // width).astype(int), minlength=int(top // width) + 1)
    return Scores(
        out_of=out_of,
        mean=known(scores.mean()),
        median=known(float(np.median(scores))),
        standard_deviation=known(scores.std(ddof=1)) if len(scores) > 1 else None,
        bands=[Band(low=at * width, high=(at + 1) * width, count=n) for at, n in enumerate(counts.tolist())],
    )
