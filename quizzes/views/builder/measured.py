"""How hard the questions that each rule can draw have proved to be."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, Max, Min, Sum

from quizzes.candidates import Candidates, any_is_on
from quizzes.models import Topic
from quizzes.models.difficulty import IS_KNOWN

_CHANCE = "difficulty__chance"
_TOTALS = {"count": Count("pk"), "lowest": Min(_CHANCE), "total": Sum(_CHANCE), "highest": Max(_CHANCE)}


def measured_ranges(candidates: Candidates) -> dict[int, dict[str, float]]:
    """By the index of a rule: how many have a known difficulty, and their lowest, mean and highest chance."""
    alike: defaultdict[tuple[str, bool], dict[int, Topic | None]] = defaultdict(dict)
    for index, slot in enumerate(candidates.slots):
        if not slot.is_fixed:
            alike[slot.kind, slot.only_reserved][index] = slot.topic
    ranges = {}
    for (kind, only_reserved), topics in alike.items():
        known = candidates.of_rules(kind, list(topics.values()), only_reserved).filter(IS_KNOWN)
        groups = list(known.values("topic", "calculation").annotate(**_TOTALS))
        for index, topic in topics.items():
            own = [
                group
                for group in groups
                if topic is None or any_is_on(topic, {group["topic"]}, {group["calculation"]})
            ]
            if own:
                ranges[index] = _range_of(own)
    return ranges


def _range_of(groups: list[Any]) -> dict[str, float]:
    count = sum(group["count"] for group in groups)
    return {
        "count": count,
        "lowest": min(group["lowest"] for group in groups),
        "mean": sum(group["total"] for group in groups) / count,
        "highest": max(group["highest"] for group in groups),
    }
