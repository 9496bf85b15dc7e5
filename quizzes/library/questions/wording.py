"""The sentences that several forms share."""

from quizzes.library.course import KnownConcept
from quizzes.library.kin import difference


def asking_for_term(concept: KnownConcept) -> str:
    return f"Which term fits this description?\n\n{concept.definition}"


def defined(concept: KnownConcept) -> str:
    return f"{concept.term}: {concept.definition}"


def explained(concept: KnownConcept) -> str:
    return f"{defined(concept)} {concept.explanation}"


def describes(concept: KnownConcept) -> str:
    return f"That describes “{concept.term}”."


def contrast(key: KnownConcept, other: KnownConcept) -> str:
    return difference(key, other) or f"Compare “{key.term}”: {key.definition}"
