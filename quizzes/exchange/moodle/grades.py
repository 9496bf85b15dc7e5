"""Credit and typed answers as Moodle writes them."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from quizzes.exchange.building import number, within
from quizzes.exchange.outlet import Outlet
from quizzes.kinds.choice import Choice
from quizzes.kinds.graded import ANYTHING, Graded, share
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.number_text import exact, rounded
from quizzes.kinds.typed import Accepted

# Unless it is told otherwise, Moodle refuses a whole file that has any other grade.
_GRADES = {Fraction(n, d) for d in (3, 4, 5, 10) for n in range(d + 1)} | {
    *(Fraction(1, d) for d in (6, 7, 8, 9, 20)),
    Fraction(5, 6),
}


@cache
def credit_of(percentage: str) -> Fraction:
    return share(number(percentage) / 100)


def numeric_answer(text: str, credit: Fraction, feedback: str) -> Graded:
    """From 5, 5:0.1, 4.9..5.1 or *."""
    if text.strip().partition(":")[0] in (ANYTHING, ""):
        return Graded(ANYTHING, credit, feedback)
    low, dots, high = text.partition("..")
    if dots:
        return replace(within(number(low), number(high)), credit=credit, feedback=feedback)
    value, _, tolerance = text.partition(":")
    return Graded(exact(number(value)), credit, feedback, abs(number(tolerance.strip() or "0")))


@cache
def percentage(credit: Fraction) -> str:
    return rounded(credit * 100, 5).rstrip("0").rstrip(".")


def grade(outlet: Outlet, credit: Fraction) -> str:
    if abs(credit) not in _GRADES:
        outlet.note("A weight was changed to the nearest that Moodle offers.")
        nearest = min(sorted(_GRADES - {Fraction(0)}), key=lambda each: abs(each - abs(credit)))
        credit = nearest if credit > 0 else -nearest
    return percentage(credit)


def option_grades(outlet: Outlet, question: Choice) -> list[str]:
    weights = question.weights
    if isinstance(question, Multiple):
        if question.all_or_nothing:
            outlet.note("Ticking only some of the right options will earn part of the credit.")
            weights = [weight if weight > 0 else Fraction(-1) for weight in weights]
        # Rounded down, the right options would no longer earn everything together.
        weights = [
            min(each for each in _GRADES if each >= weight) if 0 < weight < 1 else weight
            for weight in weights
        ]
        if not question.all_or_nothing and weights != question.weights:
            outlet.note("A weight was changed to the nearest that Moodle offers.")
    return [grade(outlet, weight) for weight in weights]


def patterns(outlet: Outlet, accepted: Accepted) -> list[Graded]:
    """In Moodle a star is always a wildcard, unless it is escaped."""
    rules = outlet.typed_rules(accepted)
    return (
        rules if accepted.wildcards else [replace(each, text=each.text.replace("*", r"\*")) for each in rules]
    )


def matching_rows(outlet: Outlet, question: Matching) -> list[tuple[str, str]]:
    """A row without a prompt is a spare option."""
    if question.all_or_nothing:
        outlet.note("Each right pair will earn part of the credit.")
    return [*question.pairs, *(("", match) for match in question.extra)]
