"""Gaps that take a first letter to settle."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.gaps.gap import (
    MIN_RARE_CHARS,
    MIN_TERM_CHARS,
    NEXT_WORD,
    WHOLE_WORD,
    Gap,
    first_letter,
    is_about_code,
    is_fair,
    prose_of,
)
from quizzes.generate.other_forms.gaps.mentions import is_worth_asking, mentions
from quizzes.generate.other_forms.gaps.sure import MAX_POINTS_WITH_A_GAP, sure_gaps_in
from quizzes.generate.other_forms.names import Names, accepted
from quizzes.generate.pool import Pool
from quizzes.generate.spelling import is_english, is_rare
from quizzes.notes.words import LINKS, STOP_WORDS, root, words_in

_MAX_WORDS_BEFORE = 18
_NO_NOUN = re.compile(r"(?:ly|ed|[il]er|[ai]ble|ive|al|ous|ful|less|est|ic|ary?|[ai][zs]e|ate|ify|[ae]nt)$")
_VAGUE_WORDS = words_in(
    "additional individual potential original specific different essential represent "
    "amount number example problem result reason something anything everything another others situation "
    "information purpose people instead because through between without however therefore question "
    "version variety ability aspect approach context process practice collection instance understand "
    "better enough around within during really rather either itself manner matter method system "
    "circumstance abbreviation functionality"
)


def hinted_gaps(points: Sequence[str], entry: Entry, pool: Pool, names: Names) -> Iterator[tuple[int, Gap]]:
    """The subject's own terms, wherever they stand. A first letter rules out what else would fit."""
    for index, point in enumerate(points):
        # A gap far down a paragraph has little to do with the question.
        if len(" ".join(points[:index]).split()) > _MAX_WORDS_BEFORE:
            return
        prose = prose_of(point)
        gaps = [
            Gap(start, end, accepted([point[start:end], *known.names]))
            for start, end, known in pool.acquaintance.terms_in(prose, entry)
            if known.sort != "field"
            and not words_in(point[start:end]) <= pool.everyday
            # An alias of one word, or with a small word in it, is seldom meant as the term.
            and LINKS.isdisjoint(point[start:end].split())
            and (" " in point[start:end] or point[start:end].casefold().startswith(known.name.casefold()))
        ]
        gaps += (
            Gap(start, end, names.of_phrase(point[start:end]))
            for start, end, term in mentions(prose, entry, pool, names)
            if is_worth_asking(prose[start:end], term, entry, pool)
        )
        gaps += (
            Gap(*word.span(), names.of_phrase(word[0]))
            for word in WHOLE_WORD.finditer(prose)
            if _is_a_keyword(word, pool) and not is_about_code(entry)
        )
        for gap in gaps:
            missing = point[gap.start : gap.end]
            is_a_term = len(missing) >= MIN_TERM_CHARS or (
                len(missing) >= MIN_RARE_CHARS and is_rare(missing)
            )
            if is_a_term and is_fair(gap, points[: index + 1], entry):
                yield index, replace(gap, hint=first_letter(missing))
        if index >= MAX_POINTS_WITH_A_GAP:
            yield from sure_gaps_in(index, points, entry, pool, names)


def _is_a_keyword(found: re.Match[str], pool: Pool) -> bool:
    """A noun, known by its ending its phrase, that everyday English seldom uses."""
    word, following = found[0], NEXT_WORD.match(found.string, found.end())
    before = found.string[: found.start()].split()[-1:]
    return (
        word.isalpha()
        and word[1:].islower()
        and not (following and following[1] == "that" and word.endswith("es"))
        and (not following or following[1] in LINKS or word.endswith(("tion", "sion", "ity")))
        and (word.endswith("ment") or not _NO_NOUN.search(word))
        and not (word.endswith("ing") and following)
        and before != ["to"]
        # The rest of a name gives its last word away.
        and not (word.istitle() and "".join(before).istitle() and before[0].isalpha())
        and (before[0] in LINKS or before[0].casefold() not in STOP_WORDS if before else not following)
        and root(word) not in pool.everyday
        and root(word) not in _VAGUE_WORDS
        and is_rare(word)
        and pool.style.spelling.is_sound(word)
        and is_english(found.string)
    )
