"""The ways to ask about a card. Of the drafts of one form, the first to pass the gate is used."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from quizzes.generate import aspects, gate, wording
from quizzes.generate.closeness import gist, leads
from quizzes.generate.entries import Entry
from quizzes.generate.masking import BLANK, masked
from quizzes.generate.pool import Pool, Rival
from quizzes.notes.words import words_in

_STEP_DISTANCE_COST = 0.1
_ENOUGH_RIVALS = 3


@dataclass(frozen=True, slots=True)
class Draft:
    """A question that has yet to be given its wrong options."""

    form: str
    stem: str
    # The part of the stem that comes from the card.
    clue: str
    # The card whose text is the right option.
    key: Entry
    rivals: Sequence[Rival]
    text: Callable[[Entry], str]
    feedback: Callable[[Entry], str]
    confirmation: str
    # Whether the options are the cards' statements, and not names.
    offers_statements: bool = False
    # In place of the card's back, where the question is not drawn from it.
    explanation: str = ""
    # The subjects of other cards whose answers it states.
    also_covers: tuple[str, ...] = ()


def statement_drafts(entry: Entry, rivals: Sequence[Rival], pool: Pool) -> Iterator[Draft]:
    # Options are never masked: a blank would mark the key, or make a wrong option true of it.
    if not rivals or entry in pool.wanting or (entry.term and pool.names_itself(entry)):
        return
    if gate.says_only_its_sort(entry, pool.everyday):
        return
    fit = [
        each
        for each in pool.plausible(entry, rivals)
        if (not pool.names_itself(each.entry) or pool.names_itself_in_part(each.entry))
        and not gate.is_generic(each.entry, pool.everyday)
        and each.entry not in pool.wanting
        and not gate.shows_whose_it_is(each.entry, pool.telling_words(each.entry))
        and not (each.entry.shape == "code" and each.entry.statement.strip("`()") in entry.stem.split("`"))
    ]
    form, stem = "question_to_answer", entry.stem
    if entry.term:
        form, stem = "term_to_definition", wording.definition_stem(entry)
        # An option that speaks of the asked term is plainly about something else.
        own = pool.telling_words(entry) - pool.everyday
        fit = [each for each in fit if own.isdisjoint(each.entry.words)]
    yield offering_statements(form, stem, entry, fit)


def offering_statements(form: str, stem: str, entry: Entry, rivals: Sequence[Rival]) -> Draft:
    return Draft(
        form,
        stem,
        entry.term or entry.stem,
        entry,
        rivals,
        attrgetter("statement"),
        wording.belongs_to,
        wording.confirmation(entry),
        offers_statements=True,
    )


def term_drafts(entry: Entry, rivals: Sequence[Rival], pool: Pool) -> Iterator[Draft]:
    if not rivals or not entry.term or entry in pool.wanting:
        return
    if (
        gate.is_generic(entry, pool.everyday)
        or gate.quotes_its_term(entry)
        or pool.acquaintance.strays(entry)
    ):
        return
    unnamed = [each for each in rivals if not _is_named_by(entry, each.entry)]
    # A term that the description uses is plainly not the one described.
    if len(unnamed) >= _ENOUGH_RIVALS:
        rivals = unnamed
    # Once the description says "a kind of cloud", only clouds are in the running.
    alike = [each for each in rivals if entry.head in each.entry.name_words | each.entry.words]
    if entry.modifiers and entry.head in entry.words - pool.everyday and len(alike) >= _ENOUGH_RIVALS - 1:
        rivals = alike
    for description, fit in _maskings(entry.statement, entry, pool.plausible(entry, rivals), pool):
        # The course has a definition that needs no blank.
        if BLANK in description and pool.acquaintance.knows(entry):
            return
        # With one word of the name shown, the blank spells out the rest.
        if BLANK in description and not entry.modifiers.isdisjoint(words_in(description)):
            continue
        stem = wording.term_stem(entry, description)
        yield asking_for_a_term("definition_to_term", stem, description, entry, fit, entry)


def _is_named_by(entry: Entry, other: Entry) -> bool:
    """Whether the statement holds all that sets the other term apart from the entry's own."""
    name = set(other.names[0])
    return entry.words.issuperset(name - entry.name_words or name)


def aspect_drafts(entry: Entry, rivals: Sequence[Rival], pool: Pool) -> Iterator[Draft]:
    """A limitation may be true of many terms, but a few together point to one."""
    if (term := pool.aspects.term_of(entry)) and (
        points := aspects.telling_points(entry, pool.style, pool.everyday)
    ):
        asks = aspects.STEMS[entry.ask][len(points) > 1]
        others = _aspect_rivals(entry, term, points, pool)
        for description, fit in _maskings("\n".join(points), term, others, pool):
            stem = wording.aspect_stem(asks, description.split("\n"))
            yield asking_for_a_term("aspect_to_term", stem, description, term, fit, entry)


def _aspect_rivals(entry: Entry, term: Entry, points: Sequence[str], pool: Pool) -> list[Rival]:
    # Few cards ask for causes or calculations, so their terms have little else in common.
    if entry.ask in aspects.OWN_SORT and (checked := pool.acquaintance.checked(term)):
        key, merits = checked
        ahead = leads("; ".join(points), gist(key), [gist(each) for each in merits]) or ()
        return [Rival(*each) for each, lead in zip(merits.items(), ahead, strict=False) if lead > 0]
    others = [
        each
        for each in pool.rivals(term, among=pool.aspects.peers(entry))
        if not pool.acquaintance.are_unlike(term, each.entry)
    ]
    unlike = aspects.unlike(points, term, [each.entry for each in others], pool.subjects, pool.everyday)
    return [each for each in others if each.entry in unlike]


def step_drafts(entry: Entry, rivals: Sequence[Rival], pool: Pool) -> Iterator[Draft]:
    steps = pool.processes.get(entry, {})
    step_of = {step.entry: step for step in steps.values()}
    for side, offset in (("after", -1), ("before", 1)) if steps else ():
        own = step_of[entry]
        if beside := steps.get(own.number + offset):
            yield Draft(
                "next_step",
                wording.step_stem(side, beside),
                beside.title,
                entry,
                [
                    Rival(step.entry, -_STEP_DISTANCE_COST * abs(step.number - beside.number))
                    for step in steps.values()
                    if step not in (own, beside)
                ],
                lambda each: step_of[each].title,
                lambda each: wording.place_of(step_of[each]),
                wording.place_of(own),
            )


def _maskings(
    text: str, term: Entry, rivals: Sequence[Rival], pool: Pool
) -> Iterator[tuple[str, list[Rival]]]:
    """The text with its term's telling words blanked, and then with all of the term's words blanked."""
    telling = pool.telling_words(term)
    for hidden in (telling, telling | (words_in(term.term) - pool.everyday)):
        description = masked(text, hidden)
        if gate.blanks_read_well(description, text, term.term) and gate.survives_masking(
            description, hidden, [each.entry for each in rivals]
        ):
            yield (
                description,
                [
                    each
                    for each in rivals
                    for subject in [pool.subjects.get(each.entry)]
                    if not (subject and gate.fills_the_blank(description, subject))
                ],
            )


def asking_for_a_term(
    form: str, stem: str, clue: str, term: Entry, rivals: Sequence[Rival], asked: Entry
) -> Draft:
    return Draft(
        form, stem, clue, term, rivals, attrgetter("term"), wording.meaning, wording.confirmation(asked)
    )


FORMS = (statement_drafts, term_drafts, aspect_drafts, step_drafts)
