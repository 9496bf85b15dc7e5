"""Gaps in the everyday speech of a language drill, which another card's word may fill just as well."""

import re
from collections import Counter
from collections.abc import Sequence

from quizzes.generate.asks import gaps_in
from quizzes.generate.concepts import Concept

# "I", "you" and "we" in English, French, Spanish, Italian, Portuguese and German.
_SPEAKER = re.compile(
    r"\b(?:I|[Yy]ou|[Ww]e|[Mm]y|[Jj]e|[Jj](?=['’])|[Tt][uú]|[NnVv]ous|[Mm]oi|[Yy]o|[Nn]osotros|[Mm]i|[Ii]o|[Nn]oi"
    r"|[Ee]u|[Vv]ocê|[Ii]ch|[Ww]ir)\b"
)
_DRILL_SHARE = 0.3
_HINT = re.compile(r"___ ?[(\[]([^()\[\]]+)[)\]]")


def open_gaps(concepts: Sequence[Concept]) -> frozenset[int]:
    """The ids of a drill's concepts that have no hint, or one that others have too, such as "formal"."""
    gapped = [concept for concept in concepts if gaps_in(concept.front)]
    in_file = Counter(concept.source.file for concept in gapped)
    spoken = Counter(concept.source.file for concept in gapped if _SPEAKER.search(concept.front))
    hints = {concept.id: tuple(_HINT.findall(concept.front)) for concept in gapped}
    uses = Counter(hints.values())
    return frozenset(
        concept.id
        for concept in gapped
        if spoken[concept.source.file] >= _DRILL_SHARE * in_file[concept.source.file]
        and (not hints[concept.id] or uses[hints[concept.id]] > 1)
    )
