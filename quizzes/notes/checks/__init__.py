"""Faults that show in a card's form and would make a question wrong or unanswerable."""

from quizzes.notes.cards import Flag
from quizzes.notes.checks.backs import incomplete_back
from quizzes.notes.checks.brackets import unbalanced_brackets
from quizzes.notes.checks.examples import is_example, only_an_example
from quizzes.notes.checks.quotients import missing_brackets
from quizzes.notes.checks.references import missing_context, missing_figure

__all__ = ["check_card", "is_example"]

_CHECKS = (
    incomplete_back,
    missing_figure,
    missing_context,
    missing_brackets,
    unbalanced_brackets,
    only_an_example,
)


def check_card(front: str, back: str) -> tuple[Flag, ...]:
    """At most one flag of each kind."""
    front, back = front.strip(), back.strip()
    flags: dict[str, Flag] = {}
    for check in _CHECKS:
        for flag in check(front, back):
            flags.setdefault(flag.kind, flag)
    return tuple(flags.values())
