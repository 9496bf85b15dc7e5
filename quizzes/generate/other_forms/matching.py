"""Matching: the definitions of four or five sibling concepts, and their terms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from quizzes.generate import gate, wording
from quizzes.generate.concepts import Generated
from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.filing import filed
from quizzes.generate.other_forms.points import is_worded
from quizzes.generate.pool import Pool, Rival
from quizzes.generate.relations import Subject
from quizzes.kinds.matching import Matching
from quizzes.notes.cards import PICTURE
from quizzes.notes.escaping import escaped

_MIN_PAIRS = 4
_MAX_PAIRS = 5
_MAX_PROMPT_CHARS = 200


def matching_questions(
    asked: Mapping[Entry, Sequence[Rival]], pool: Pool, rng: Random
) -> Iterator[Generated]:
    apart = {
        entry: {rival.entry for rival in rivals}
        for entry, rivals in asked.items()
        if rivals and _can_match(entry, pool)
    }
    matched: set[Subject] = set()
    for entry in apart:
        group: list[Entry] = []
        for other in (entry, *(rival.entry for rival in asked[entry])):
            if other in apart and pool.subjects[other] not in matched and other.file == entry.file:
                if len(group) < _MAX_PAIRS and all(_stand_apart(other, each, apart, pool) for each in group):
                    group.append(other)
            elif other is entry:
                break
        if len(group) >= _MIN_PAIRS and not any(_echoes_its_match(each, group) for each in group):
            matched.update(pool.subjects[each] for each in group)
            yield filed(_question(group, rng), "matching", entry, pool, offers=group[1:], covers=group[1:])


def _can_match(entry: Entry, pool: Pool) -> bool:
    """A prompt and a match are each a line of text."""
    return (
        bool(entry.term)
        and (entry.is_gloss or is_worded(entry))
        and len(entry.statement) <= _MAX_PROMPT_CHARS
        and "\n" not in entry.statement
        and not PICTURE.search(entry.concept.front + entry.statement)
        and not pool.names_itself(entry)
        and entry not in pool.wanting
        and not gate.is_generic(entry, pool.everyday)
    )


def _stand_apart(one: Entry, two: Entry, apart: Mapping[Entry, set[Entry]], pool: Pool) -> bool:
    """Being each other's rivals, they are near and no kin."""
    return one.statement.casefold() != two.statement.casefold() and all(
        second in apart[first] and not any(first.words.issuperset(name) for name in second.names)
        for first, second in ((one, two), (two, one))
    )


def _echoes_its_match(entry: Entry, group: Sequence[Entry]) -> bool:
    """Whether its prompt repeats a word that only its own term has."""
    return bool(
        (entry.words & entry.name_words).difference(*(each.name_words for each in group if each is not entry))
    )


def _question(group: Sequence[Entry], rng: Random) -> Matching:
    first = group[0]
    entries = rng.sample(group, len(group))
    prompts = wording.uniform([each.statement for each in entries], glosses=first.is_gloss)
    matches = wording.uniform([each.term for each in entries], glosses=first.is_gloss)
    explanation = "\n".join(f"- {escaped(wording.meaning(each))}" for each in entries)
    return Matching(
        "Match each item with the one that goes with it."
        if first.is_gloss
        else "Match each description with its term.",
        tuple(zip(map(escaped, prompts), map(escaped, matches), strict=True)),
        about=replace(wording.about(first), explanation=explanation),
    )
