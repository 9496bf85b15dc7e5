"""Students by quizzes, and what follows from their scores."""

from django.db.models import DecimalField, F, QuerySet, Sum

from quizzes.models import Quiz


def with_totals(quizzes: QuerySet[Quiz]) -> QuerySet[Quiz]:
    questions = F("slots__count") * F("slots__parts")
    worth = Sum(questions * F("slots__points"), output_field=DecimalField())
    return quizzes.annotate(question_count=Sum(questions), max_score=worth).order_by("pk")
