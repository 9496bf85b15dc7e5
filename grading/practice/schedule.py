"""When a subject is next due, and how well it is known, by FSRS."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

SOON = timedelta(minutes=5)

# Without fuzz, the same answers always give the same schedule, so a regrade can replay them.
_scheduler = Scheduler(learning_steps=[SOON], relearning_steps=[SOON], enable_fuzzing=False)


class Schedule(NamedTuple):
    stability: float
    last_at: datetime
    due_at: datetime
    is_missed: bool
    misses: int


def replay(answers: Iterable[tuple[datetime, float]]) -> Schedule:
    """Takes the time and credit of at least one answer. Of those at one time, the worst comes last."""
    in_turn = sorted(answers, key=lambda each: (each[0], -each[1]))
    card = Card(card_id=0)
    for at, credit in in_turn:
        rating = Rating.Good if credit == 1 else Rating.Hard if credit >= 0.5 else Rating.Again
        card, _log = _scheduler.review_card(card, rating, at)
    assert card.stability is not None
    last_at, last_credit = in_turn[-1]
    return Schedule(card.stability, last_at, card.due, last_credit < 1, sum(c < 1 for _at, c in in_turn))


def chance_of_recall(stability: float, last_at: datetime, now: datetime) -> float:
    card = Card(card_id=0, stability=stability, due=now, last_review=last_at)
    return _scheduler.get_card_retrievability(card, now)
