"""Notes compared with the built-in course."""

from collections.abc import Sequence
from dataclasses import replace

from quizzes.library.check.definitions import Claim, misfits
from quizzes.library.check.formulas import formulas_for
from quizzes.library.kin import difference
from quizzes.library.recognise import MAX_CHARS_READ, are_on_the_subject, known_concept, senses
from quizzes.notes.cards import Card, Flag

KIND = "contradicts_course"


def with_course_flags(cards: Sequence[Card]) -> list[Card]:
    """The cards of whole files, each blocked if it contradicts the course's concept of the same name."""
    # The back's own aliases are in doubt with the rest of it, so only the front says what is meant.
    claims = {
        card: Claim(meant, card.back[:MAX_CHARS_READ]) for card in cards if (meant := senses(card.front, ()))
    }
    messages = _on_definitions(claims, cards) | _on_formulas(claims)
    return [
        replace(card, flags=(*card.flags, Flag(KIND, True, messages[card]))) if card in messages else card
        for card in cards
    ]


def _on_formulas(claims: dict[Card, Claim]) -> dict[Card, str]:
    """A formula over the course's quantities is itself evidence of the subject."""
    return {
        card: f"The formula “{written}” gives other values than the built-in course's formula "
        f"for “{concept.term}”, which is {concept.formula}."
        for card, claim in claims.items()
        for concept in claim.senses
        for written, is_right in formulas_for(concept, claim.back)
        if not is_right
    }


def _on_definitions(claims: dict[Card, Claim], cards: Sequence[Card]) -> dict[Card, str]:
    files = {
        file
        for file in {card.file for card in claims}
        if are_on_the_subject([(card.front, card.back) for card in cards if card.file == file])
    }
    claims = {
        card: claim
        for card, claim in claims.items()
        if card.file in files or known_concept(card.front, card.back, ())
    }
    return {
        card: f"By the built-in course, this fits “{misfit.other.term}” better than “{misfit.concept.term}”. "
        f"{difference(misfit.concept, misfit.other)}"
        for card, misfit in zip(claims, misfits(list(claims.values())), strict=True)
        if misfit
    }
