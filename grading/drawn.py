"""The questions that a quiz's students were given."""

from dataclasses import dataclass

from django.db.models import QuerySet

from grading.models import Answer, Attempt
from grading.services.scoring import waivers_in
from quizzes.models import Question, Quiz, Variant


@dataclass(frozen=True)
class Drawn:
    question: Question
    sample: Variant
    attempt_count: int
    mean_credit: float | None
    waiver: str


def answers_in(quiz: Quiz) -> QuerySet[Answer]:
    return Answer.objects.filter(attempt__in=Attempt.objects.graded().filter(quiz=quiz))


def drawn_in(quiz: Quiz) -> list[Drawn]:
    """The worst answered first."""
    # Here, so that the web process loads NumPy only once it is needed.
    from grading.report.by_question import by_question

    rows = by_question(quiz)
    samples = Variant.objects.select_related("question").defer("marking").in_bulk([row[1] for row in rows])
    waivers = waivers_in([quiz.pk])
    found = [
        Drawn(samples[variant].question, samples[variant], count, mean, waivers.get((quiz.pk, question), ""))
        for question, variant, count, mean in rows
    ]
    return sorted(found, key=lambda each: (each.mean_credit is None, each.mean_credit, -each.attempt_count))
