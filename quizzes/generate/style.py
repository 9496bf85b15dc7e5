"""How a set of notes is written, learnt from the notes themselves."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from quizzes.generate.concepts import Concept
from quizzes.generate.drills import open_gaps
from quizzes.notes.terms import fields_among, heading_of
from quizzes.notes.words import LINKS, WORD, root, word_set

# Capitalised after another word, these begin a new line and are no names.
OPENERS = word_set(
    "A An The If When It They This These There Each Can Cannot May Must Should Does Do Not No Also "
    "Some You We For In Ex Example Examples Whereas"
)
_LOST_BREAK = re.compile(rf"[a-z)] (?:•|(?:{'|'.join(sorted(OPENERS - {'A'}))}):? [a-z])")
_POSSESSIVE_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+(?=['’])")
_FLATTENED_SHARE = 0.06
_MAX_GLOSS_WORDS = 4
MAX_BACK_CHARS = 2000


@dataclass(frozen=True, slots=True)
class Style:
    # Files whose backs have lost their line breaks.
    flattened: frozenset[str]
    # Files whose backs are mostly a word or two, as in a vocabulary list.
    vocabularies: frozenset[str]
    # The ids of the concepts whose gap many words would fit.
    open_gaps: frozenset[int]
    # How often each root is written in lower case, and with a capital where only a name would have one.
    lower: Counter[str]
    proper: Counter[str]
    fields: frozenset[str]

    def is_common(self, word: str) -> bool:
        return self.lower[root(word)] > 2 * self.proper[root(word)]


def style_of(concepts: Sequence[Concept]) -> Style:
    lower: Counter[str] = Counter()
    proper: Counter[str] = Counter()
    for concept in concepts:
        previous = ""
        for word in WORD.findall(concept.back[:MAX_BACK_CHARS]):
            if word.islower():
                lower[root(word)] += 1
            elif previous in LINKS:
                proper[root(word)] += 1
            previous = word
        proper.update(root(name) for name in _POSSESSIVE_NAME.findall(concept.back[:MAX_BACK_CHARS]))
    glosses = Counter(each.source.file for each in concepts if len(each.back.split()) <= _MAX_GLOSS_WORDS)
    backs = Counter(concept.source.file for concept in concepts)
    broken = Counter(concept.source.file for concept in concepts if _LOST_BREAK.search(concept.back))
    return Style(
        flattened=frozenset(file for file in broken if broken[file] >= _FLATTENED_SHARE * backs[file]),
        vocabularies=frozenset(file for file in glosses if 2 * glosses[file] > backs[file]),
        open_gaps=open_gaps(concepts),
        lower=lower,
        proper=proper,
        fields=fields_among(heading_of(concept.front) for concept in concepts),
    )
