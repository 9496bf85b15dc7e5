"""Which variants a student gets."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple


class Candidate(NamedTuple):
    variant_id: int
    subject: str
    # False once the question has been retired, or its concept changed.
    is_approved: bool


def draw(
    counts: Mapping[int, int],
    pools: Mapping[int, Sequence[Candidate]],
    clashes: Mapping[str, Sequence[str]],
    rng: Random,
) -> dict[int, list[int]]:
    """For each slot, its variants. No variant comes twice, and no subject or clash if it can be helped."""
    subjects: Counter[str] = Counter()
    used: set[int] = set()
    spoilt: set[str] = set()
    drawn: dict[int, list[int]] = {}
    for slot in _turns(counts, pools):
        groups: defaultdict[tuple[bool, str], list[int]] = defaultdict(list)
        for each in pools[slot]:
            if each.variant_id not in used:
                groups[not each.is_approved, each.subject].append(each.variant_id)
        order = rng.sample(list(groups), len(groups))
        drawn[slot] = []
        while order and len(drawn[slot]) < counts[slot]:
            ideal = (each for each in order if not (each[0] or subjects[each[1]] or each[1] in spoilt))
            group = next(ideal, None) or min(
                order, key=lambda each: (each[0], subjects[each[1]], each[1] in spoilt)
            )
            variants = groups[group]
            variant = variants.pop(rng.randrange(len(variants)))
            drawn[slot].append(variant)
            used.add(variant)
            subjects[group[1]] += 1
            spoilt.update(clashes.get(group[1], ()))
            if not variants:
                order.remove(group)
        while len(drawn[slot]) < counts[slot] and _take_over(slot, drawn, pools, used, set()):
            pass
    return drawn


def _take_over(
    slot: int,
    drawn: dict[int, list[int]],
    pools: Mapping[int, Sequence[Candidate]],
    used: set[int],
    asked: set[int],
) -> bool:
    """Gets the slot one more variant: a free one, or one from a slot that can find another."""
    asked.add(slot)
    wanted = [each.variant_id for each in sorted(pools[slot], key=lambda each: not each.is_approved)]
    if (free := next((variant for variant in wanted if variant not in used), None)) is not None:
        used.add(free)
        drawn[slot].append(free)
        return True
    for other, held in drawn.items():
        shared = next((variant for variant in wanted if variant in held), None)
        if shared is not None and other not in asked and _take_over(other, drawn, pools, used, asked):
            held.remove(shared)
            drawn[slot].append(shared)
            return True
    return False


def _turns(counts: Mapping[int, int], pools: Mapping[int, Sequence[Candidate]]) -> list[int]:
    """Those with least to spare choose first, but a slot waits for any whose subjects it all shares."""
    subjects = {slot: {each.subject for each in pools[slot]} for slot in counts}
    return sorted(
        counts,
        key=lambda slot: (
            sum(subjects[slot] > other for other in subjects.values()),
            len(subjects[slot]) - counts[slot],
        ),
    )
