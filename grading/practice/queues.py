"""The order in which subjects come up. Each queue is read from an index, and only as far as it is used."""

from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from grading.models import Memory, Way
from grading.practice.services.opening import Practice
from quizzes.models import Topic


def queue(practice: Practice, way: str, topic: Topic | None, rng: Random) -> Iterator[str]:
    met = memories(practice, topic)
    missed = _lazily(met.filter(is_missed=True).order_by("last_at", "pk"))
    if way == Way.MISTAKES:
        return missed
    today = chain(due(practice, topic), _unmet(practice, topic, rng), missed)
    return today if way == Way.TODAY else chain(today, _lazily(met.order_by("last_at", "pk")))


def memories(practice: Practice, topic: Topic | None = None) -> QuerySet[Memory]:
    """Of the subjects that are still in the bank."""
    in_bank = practice.supply.bank(topic).filter(subject=OuterRef("subject"))
    return Memory.objects.filter(Exists(in_bank), learner=practice.learner)


def due(practice: Practice, topic: Topic | None = None) -> Iterator[str]:
    return _lazily(memories(practice, topic).filter(due_at__lte=practice.now).order_by("due_at", "pk"))


def _unmet(practice: Practice, topic: Topic | None, rng: Random) -> Iterator[str]:
    """From a random place on, so that topics and calculations mix."""
    rows = (topic or practice.course).questions.order_by("pk").values_list("subject", flat=True)
    count = rows.count()
    for start in rows[rng.randrange(count) :][:1] if count else ():
        met = Memory.objects.filter(learner=practice.learner, subject=OuterRef("subject"))
        unmet = practice.supply.bank(topic).filter(~Exists(met)).order_by("subject").distinct()
        yield from _lazily(unmet.filter(subject__gte=start))
        yield from _lazily(unmet.filter(subject__lt=start))


def _lazily(rows: QuerySet[Any]) -> Iterator[str]:
    start, size = 0, 20
    while True:
        page = list(rows.values_list("subject", flat=True)[start : start + size])
        yield from page
        if len(page) < size:
            return
        start, size = start + size, 25 * size
