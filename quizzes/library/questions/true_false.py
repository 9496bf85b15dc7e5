"""True or false: a term with its own definition, or with that of a concept that it is confused with."""

from collections.abc import Iterator
from random import Random

from quizzes.generate.concepts import Generated
from quizzes.kinds.true_false import TrueFalse
from quizzes.library.course import KnownTopic
from quizzes.library.questions import wording
from quizzes.library.questions.filing import about, filed
from quizzes.library.questions.rivals import rivals

_BEST_RIVALS = 2


def true_false_questions(topic: KnownTopic, rng: Random) -> Iterator[Generated]:
    count = len(topic.concepts)
    true = set(rng.sample(topic.concepts, (count + rng.randrange(2)) // 2))
    for concept in topic.concepts:
        shown = concept if concept in true else rng.choice(rivals(concept)[:_BEST_RIVALS])
        explanation = wording.explained(concept)
        if shown is not concept:
            explanation = f"{wording.describes(shown)}\n\n{explanation}"
        stem = f"True or false: this describes “{concept.term}”.\n\n{shown.definition}"
        question = TrueFalse.of(stem, shown is concept, about(concept, topic, explanation))
        yield filed(question, "true_false", concept, offers={shown} - {concept})
