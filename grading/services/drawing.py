"""One student's questions, as blank answers that are not yet saved."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from random import Random
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from grading.draw import Candidate, draw
from grading.models import Answer
from quizzes.kinds.values import Json
from quizzes.models import Clashes, Quiz, Slot, Status
from quizzes.prepared import Given, Select

_POOLED = Slot.pool.through.objects.filter(slot__quiz=Given("quiz"))
_IS_APPROVED = Q(variant__question__status=Status.APPROVED)
_POOLS_STATE = Select(
    _POOLED.values_list("slot__quiz").annotate(
        rows=Count("pk"),
        ids=Sum("pk"),
        approved=Sum("pk", filter=_IS_APPROVED),
        count=Count("pk", filter=_IS_APPROVED),
    )
)


class _Pools(NamedTuple):
    slots: list[Slot]
    candidates: dict[int, list[Candidate]]
    clashes: dict[str, list[str]]
    outlines: dict[int, Json]


def draw_answers(quiz: Quiz, rng: Random) -> list[Answer]:
    pools = _pools(quiz.pk, quiz.created_at, _POOLS_STATE.first(quiz=quiz.pk))
    drawn = draw({slot.pk: slot.count for slot in pools.slots}, pools.candidates, pools.clashes, rng)
    return blank_answers(
        ((slot, pk, pools.outlines[pk]) for slot in pools.slots for pk in drawn[slot.pk]), rng
    )


@lru_cache(maxsize=32)
def _pools(quiz_id: int, created_at: datetime, state: object) -> _Pools:
    """A room starts together, so the pools are read again only when their variants or approvals change."""
    pools = _Pools(
        list(Slot.objects.filter(quiz=quiz_id)),
        defaultdict(list),
        Clashes.objects.filter(quiz=quiz_id).values_list("subjects", flat=True).first() or {},
        {},
    )
    rows = Slot.pool.through.objects.filter(slot__quiz=quiz_id).values_list(
        "slot_id", "variant_id", "variant__question__subject", "variant__question__status", "variant__shown"
    )
    for slot_id, variant_id, subject, status, shown in rows.iterator():
        pools.candidates[slot_id].append(Candidate(variant_id, subject, status == Status.APPROVED))
        lengths = {name: range(len(shown.get(name, ()))) for name in ("options", "parts")}
        pools.outlines[variant_id] = {
            "kind": shown["kind"],
            "keeps_order": shown.get("keeps_order"),
            **lengths,
        }
    return pools


def blank_answers(chosen: Iterable[tuple[Slot, int, Json]], rng: Random) -> list[Answer]:
    """Takes each question's slot, variant id and `shown`."""
    answers: list[Answer] = []
    for slot, variant_id, shown in chosen:
        order = list(range(len(shown.get("options", ()))))
        if shown["kind"] != "true_false" and not shown.get("keeps_order"):
            rng.shuffle(order)
        for part in range(len(shown.get("parts", ()))) or [None]:
            answers.append(
                Answer(
                    position=len(answers) + 1,
                    slot_id=slot.pk,
                    variant_id=variant_id,
                    part=part,
                    option_order=order,
                    points=slot.points,
                )
            )
    return answers
