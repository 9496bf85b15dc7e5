"""One student's questions, as blank answers that are not yet saved."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from grading.draw import Candidate, draw
from grading.models import Answer
from quizzes.kinds.values import Json
from quizzes.models import Clashes, Quiz, Slot, Status, Variant


def draw_answers(quiz: Quiz, rng: Random) -> list[Answer]:
    slots = list(quiz.slots.all())
    pools: defaultdict[int, list[Candidate]] = defaultdict(list)
    for slot_id, variant_id, subject, status in Slot.pool.through.objects.filter(slot__in=slots).values_list(
        "slot_id", "variant_id", "variant__question__subject", "variant__question__status"
    ):
        pools[slot_id].append(Candidate(variant_id, subject, status == Status.APPROVED))
    clashes = Clashes.objects.filter(quiz=quiz).values_list("subjects", flat=True).first() or {}
    drawn = draw({slot.pk: slot.count for slot in slots}, pools, clashes, rng)
    chosen = [(slot, variant_id) for slot in slots for variant_id in drawn[slot.pk]]
    shown = dict(Variant.objects.filter(pk__in=[pk for _slot, pk in chosen]).values_list("pk", "shown"))
    return blank_answers(((slot, pk, shown[pk]) for slot, pk in chosen), rng)


def blank_answers(chosen: Iterable[tuple[Slot, int, Json]], rng: Random) -> list[Answer]:
    """Takes each question's slot, variant id and `shown`."""
    answers: list[Answer] = []
    for slot, variant_id, shown in chosen:
        order = list(range(len(shown.get("options", ()))))
        if shown["kind"] != "true_false":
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
