"""The questions that a quiz's students were given."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Avg, Count, Min, QuerySet

from grading.models import Answer, Attempt
from grading.services.scoring import waivers_in
from quizzes.models import Question, Quiz, Variant


@dataclass(frozen=True)
class Drawn:
    question: Question
    sample: Variant
    attempt_count: int
    mean_credit: Decimal | None
    waiver: str


def answers_in(quiz: Quiz) -> QuerySet[Answer]:
    return Answer.objects.filter(attempt__in=Attempt.objects.graded().filter(quiz=quiz))


def drawn_in(quiz: Quiz) -> list[Drawn]:
    """The worst answered first."""
    rows = list(
        answers_in(quiz)
        .order_by()
        .values_list("variant__question")
        .annotate(Min("variant"), Count("attempt", distinct=True), Avg("credit"))
    )
    samples = Variant.objects.select_related("question").defer("marking").in_bulk([row[1] for row in rows])
    waivers = waivers_in([quiz.pk])
    found = [
        Drawn(samples[variant].question, samples[variant], count, mean, waivers.get((quiz.pk, question), ""))
        for question, variant, count, mean in rows
    ]
    return sorted(found, key=lambda each: (each.mean_credit is None, each.mean_credit, -each.attempt_count))
