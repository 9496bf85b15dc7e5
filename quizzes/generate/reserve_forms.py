"""Multiple choice for a card that the usual forms leave without any."""

from collections.abc import Iterator
from dataclasses import replace

from quizzes.generate import gate, wording
from quizzes.generate.asks import OPEN
from quizzes.generate.closeness import gist, leads
from quizzes.generate.entries import Entry, stand_in
from quizzes.generate.forms import (
    Draft,
    asking_for_a_term,
    offering_statements,
    statement_drafts,
    term_drafts,
)
from quizzes.generate.labels import is_a_name, labelled
from quizzes.generate.pool import Pool, Rival
from quizzes.generate.statement.showing import fit_to_show

_MIN_PARTS = 3
_MAX_TITLE_WORDS = 8
_MIN_CLUES = 3
_MIN_LEAD = 0.06


def part_drafts(entry: Entry, pool: Pool) -> Iterator[Draft]:
    """A back such as "Sepal: guards the bud", "Petal: ...", "Stamen: ..." is a small glossary of its own."""
    title = entry.term or entry.stem or entry.concept.front.strip()
    parts = _parts(entry, pool)
    if (
        len(parts) < _MIN_PARTS
        or entry.ask == "comparison"
        or "\n" in title
        or len(title.split()) > _MAX_TITLE_WORDS
    ):
        return
    for part in parts:
        others = [
            each for each in parts if each is not part and len(part.words & each.words) < len(part.words) - 1
        ]
        if len(part.words) >= _MIN_CLUES and not gate.names_itself(part.statement, part.name_words):
            stem = wording.part_stem(title, part.statement)
            rivals = [Rival(each, 0) for each in others]
            yield asking_for_a_term("part_to_term", stem, part.statement, part, rivals, part)


def _parts(entry: Entry, pool: Pool) -> list[Entry]:
    parts = {}
    for line in entry.lines:
        label, rest = labelled(line)
        if label and (description := fit_to_show(rest, flattened=entry.file in pool.style.flattened)):
            parts[label.casefold()] = stand_in(entry, entry.concept, label, description)
    # Labels among other lines are headings, or belong to different lists.
    is_a_list = len(parts) >= len(entry.lines) - 1 and 2 * sum(map(is_a_name, parts)) > len(parts)
    return list(parts.values()) if is_a_list else []


def glossary_drafts(entry: Entry, pool: Pool) -> Iterator[Draft]:
    """A short glossary has too few cards to leave out those that only mention each other."""
    if entry.term and not entry.is_gloss and (fellows := pool.fellows(entry)):
        yield from term_drafts(entry, fellows, pool)
        yield from statement_drafts(entry, fellows, pool)


def checked_drafts(entry: Entry, pool: Pool) -> Iterator[Draft]:
    """The built-in course's definition of a term that the card names but does not define well enough."""
    if not entry.term or not (checked := pool.acquaintance.checked(entry)):
        return
    key, merits = checked
    rivals = [Rival(each, merit) for each, merit in merits.items()]
    # A definition that speaks of the asked term is plainly about something else.
    unnamed = [each for each in rivals if not key.name_words <= each.entry.words]
    in_its_sense = replace(key, term=key.concept.front)
    described = wording.term_stem(key, key.statement)
    for draft in (
        offering_statements("checked_definition", wording.definition_stem(in_its_sense), key, unnamed),
        asking_for_a_term("checked_term", described, key.statement, key, rivals, key),
    ):
        yield replace(draft, confirmation=wording.CHECKED, explanation=wording.checked_explanation(key))


def working_drafts(entry: Entry, pool: Pool) -> Iterator[Draft]:
    """How a concept of the course works or is calculated, where the card's own answer gives no question."""
    if checked := pool.acquaintance.checked_working(entry):
        key, merits = checked
        rivals = [Rival(*each) for each in merits.items() if not key.name_words <= each[0].words]
        yield replace(
            offering_statements("checked_working", wording.working_stem(key.term, entry.ask), key, rivals),
            confirmation=wording.CHECKED,
            explanation=wording.checked_explanation(key),
            also_covers=tuple(sorted(each.key for each in pool.subjects[entry].parents)),
        )


def named_answer_drafts(entry: Entry, pool: Pool) -> Iterator[Draft]:
    """A question whose answer is a concept of the course, among those that are confused with it."""
    if not entry.stem or entry.ask in OPEN or not (checked := pool.acquaintance.checked(entry)):
        return
    key, merits = checked
    # Without the model, nothing tells whether a confusable concept answers it just as well.
    if ahead := leads(entry.stem, gist(key), [gist(each) for each in merits]):
        rivals = [Rival(*each) for each, lead in zip(merits.items(), ahead, strict=True) if lead > _MIN_LEAD]
        yield asking_for_a_term("question_to_term", entry.stem, entry.stem, key, rivals, entry)
