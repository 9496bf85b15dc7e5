"""The ways to ask about a card."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from quizzes.generate import gate, wording
from quizzes.generate.entries import Entry
from quizzes.generate.masking import masked
from quizzes.generate.pool import Pool, Rival


@dataclass(frozen=True, slots=True)
class Draft:
    """A question that has yet to be given its wrong options."""

    form: str
    stem: str
    # The part of the stem that comes from the card.
    clue: str
    rivals: Sequence[Rival]
    # Whether the options are the cards' terms, and not their statements.
    offers_terms: bool
    feedback: Callable[[Entry], str]

    def text(self, entry: Entry) -> str:
        return entry.term if self.offers_terms else entry.statement


def statement_drafts(entry: Entry, rivals: Sequence[Rival], pool: Pool) -> Iterator[Draft]:
    # Options are never masked: a blank would mark the key, or make a wrong option true of it.
    if entry.term and pool.names_itself(entry):
        return
    fit = [
        each
        for each in rivals
        if (not pool.names_itself(each.entry) or pool.names_itself_in_part(each.entry))
        and not gate.is_generic(each.entry, pool.everyday)
    ]
    if entry.term:
        # An option that speaks of the asked term is plainly about something else.
        own = pool.telling_words(entry) - pool.everyday
        fit = [each for each in fit if own.isdisjoint(each.entry.words)]
        yield Draft(
            "term_to_definition", wording.definition_stem(entry), entry.term, fit, False, wording.belongs_to
        )
    else:
        yield Draft("question_to_answer", entry.stem, entry.stem, fit, False, wording.belongs_to)


def term_drafts(entry: Entry, rivals: Sequence[Rival], pool: Pool) -> Iterator[Draft]:
    if not entry.term or gate.is_generic(entry, pool.everyday):
        return
    if pool.names_itself_in_part(entry) or gate.quotes_its_term(entry):
        return
    telling = pool.telling_words(entry)
    description = masked(entry.statement, telling)
    if gate.survives_masking(description, telling, [each.entry for each in rivals]):
        fit = [each for each in rivals if not gate.fills_the_blank(description, pool.subjects[each.entry])]
        stem = wording.term_stem(entry, description)
        yield Draft("definition_to_term", stem, description, fit, True, wording.meaning)


FORMS = (statement_drafts, term_drafts)
