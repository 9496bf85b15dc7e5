"""How a set of notes is written, learnt from the notes themselves."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from quizzes.generate.concepts import Concept
from quizzes.generate.drills import open_gaps
from quizzes.generate.spelling import Spelling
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
_OPENING_WORDS = 5
_MAX_SMALL_CHARS = 4
_MIN_FRAMED = 4
_FRAMED_SHARE = 0.06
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
    # For each file, the words that open so many of its questions that they say nothing of the subject.
    framing: dict[str, frozenset[str]]
    spelling: Spelling

    def is_known(self, word: str) -> bool:
        return root(word) in self.lower or root(word) in self.proper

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
        framing=_framing(concepts),
        spelling=Spelling(text[:MAX_BACK_CHARS] for each in concepts for text in (each.front, each.back)),
    )


def _framing(concepts: Sequence[Concept]) -> dict[str, frozenset[str]]:
    openings = defaultdict(list)
    for concept in concepts:
        if concept.front.endswith("?"):
            words = WORD.findall(concept.front[:MAX_BACK_CHARS])[:_OPENING_WORDS]
            openings[concept.source.file].append(
                {root(word) for word in words if len(word) <= _MAX_SMALL_CHARS and not word.isupper()}
            )
    return {
        file: frozenset(
            word
            for word, count in Counter(word for words in fronts for word in words).items()
            if count >= max(_MIN_FRAMED, _FRAMED_SHARE * len(fronts))
        )
        for file, fronts in openings.items()
    }
