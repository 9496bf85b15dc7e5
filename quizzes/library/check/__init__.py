"""Notes compared with the built-in course."""

from collections.abc import Sequence
from dataclasses import replace

from quizzes.library.check.definitions import better_fit
from quizzes.library.check.formulas import wrong_formula
from quizzes.library.kin import difference
from quizzes.library.recognise import MAX_CHARS_READ, are_on_the_subject, known_concept, senses
from quizzes.notes.cards import Card, Flag

KIND = "contradicts_course"


def with_course_flags(cards: Sequence[Card]) -> list[Card]:
    """One file's cards, each blocked if it contradicts the course's concept of the same name."""
    on_the_subject = are_on_the_subject((card.front, card.back) for card in cards)
    return [
        replace(card, flags=(*card.flags, Flag(KIND, True, message)))
        if (message := _contradiction(card, on_the_subject=on_the_subject))
        else card
        for card in cards
    ]


def _contradiction(card: Card, *, on_the_subject: bool) -> str:
    # The back's own aliases are in doubt with the rest of it, so only the front says what is meant.
    meant = senses(card.front, ())
    if not meant:
        return ""
    concept, back = meant[0], card.back[:MAX_CHARS_READ]
    # A formula over the course's quantities is itself evidence of the subject.
    if concept.formula and (written := wrong_formula(back, concept)):
        return (
            f"The formula “{written}” gives other values than the built-in course's formula "
            f"for “{concept.term}”, which is {concept.formula}."
        )
    if (on_the_subject or known_concept(card.front, back, ())) and (found := better_fit(back, meant)):
        concept, other = found
        return (
            f"By the built-in course, this describes “{other.term}” rather than “{concept.term}”. "
            f"{difference(concept, other)}"
        )
    return ""
