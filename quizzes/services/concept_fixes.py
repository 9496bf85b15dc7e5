"""The fixes that a concept's flags offer, other than editing it."""

from collections.abc import Callable

from quizzes.library.course import KnownConcept
from quizzes.library.recognise import named
from quizzes.models import Concept
from quizzes.services.concepts import edit_concept, keep_both, keep_concept, merge_concepts, set_dropped

FIXES = ("keep", "use-checked", "keep-both", "drop", "restore", "merge-here", "merge-there")


def checked_version(concept: Concept) -> KnownConcept | None:
    """The built-in course's version of a card that contradicts it."""
    contradicts = any(flag["kind"] == "contradicts_course" for flag in concept.flags)
    return named(concept.front, concept.aliases) if contradicts else None


def fix_concept(concept: Concept, fix: str, other: Callable[[], Concept]) -> Concept:
    """Returns the concept that remains. `other` finds the second one, for the fixes that need it."""
    match fix:
        case "keep":
            keep_concept(concept)
        case "use-checked" if checked := checked_version(concept):
            edit_concept(
                concept,
                front=concept.front,
                back=checked.definition,
                aliases=concept.aliases,
                topic=concept.topic.title,
            )
        case "keep-both":
            keep_both(concept, other())
        case "drop" | "restore":
            set_dropped(concept, fix == "drop")
        case "merge-here":
            merge_concepts(concept, other())
        case "merge-there":
            dropped, concept = concept, other()
            merge_concepts(concept, dropped)
    return concept
