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
    counts: Mapping[int, int], pools: Mapping[int, Sequence[Candidate]], rng: Random
) -> dict[int, list[int]]:
    """For each slot, its variants. No variant comes twice, and no subject while another is unused."""
    subjects: Counter[str] = Counter()
    used: set[int] = set()
    drawn: dict[int, list[int]] = {}
    # The slots with the least to spare choose first, before others take their subjects.
    for slot in sorted(counts, key=lambda slot: len({each.subject for each in pools[slot]}) - counts[slot]):
        groups: defaultdict[tuple[bool, str], list[int]] = defaultdict(list)
        for each in pools[slot]:
            if each.variant_id not in used:
                groups[not each.is_approved, each.subject].append(each.variant_id)
        order = rng.sample(list(groups), len(groups))
        drawn[slot] = []
        while order and len(drawn[slot]) < counts[slot]:
            group = min(order, key=lambda group: (group[0], subjects[group[1]]))
            variants = groups[group]
            variant = variants.pop(rng.randrange(len(variants)))
            drawn[slot].append(variant)
            used.add(variant)
            subjects[group[1]] += 1
            if not variants:
                order.remove(group)
    return drawn
