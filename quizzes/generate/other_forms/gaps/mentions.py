"""Where a point names a term that another card defines."""

from collections.abc import Iterator

from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.gaps.gap import WHOLE_WORD
from quizzes.generate.other_forms.names import Names
from quizzes.generate.pool import Pool
from quizzes.notes.words import words_in

_MAX_TERM_WORDS = 4


def is_worth_asking(written: str, term: Entry, entry: Entry, pool: Pool) -> bool:
    subject = pool.subjects[term]
    is_everyday = words_in(written) <= pool.everyday
    is_field = subject.is_field or pool.acquaintance.names_the_field(term)
    return subject is not pool.subjects[entry] and not is_field and not is_everyday


def mentions(prose: str, entry: Entry, pool: Pool, names: Names) -> Iterator[tuple[int, int, Entry]]:
    """The terms that other cards define, each at its longest."""
    words = list(WHOLE_WORD.finditer(prose))
    reached = 0
    for place, first in enumerate(words):
        if first.start() < reached or not names.is_in_a_term(first[0]):
            continue
        for last in reversed(words[place : place + _MAX_TERM_WORDS]):
            term = names.defining(prose[first.start() : last.end()])
            if term and pool.files.are_related(entry.file, term.file):
                reached = last.end()
                yield first.start(), reached, term
                break
