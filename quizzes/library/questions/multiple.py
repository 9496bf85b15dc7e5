"""Select all that apply: the kinds of a broader concept."""

from collections.abc import Iterator
from random import Random

from quizzes.generate.concepts import Generated
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.options import Option
from quizzes.library.course import KnownTopic, by_term
from quizzes.library.kin import narrower
from quizzes.library.questions import wording
from quizzes.library.questions.filing import about, filed
from quizzes.notes.words import words_in

_OPTIONS = 5
_MIN_OF_EACH = 2


def select_all_questions(topic: KnownTopic, rng: Random) -> Iterator[Generated]:
    for concept in topic.concepts:
        strangers = [by_term()[term] for term in concept.not_kinds]
        # A name that repeats the concept's would give itself away.
        kinds = [each for each in narrower(concept) if not words_in(concept.name) <= words_in(each.name)]
        counts = [
            count
            for count in range(_MIN_OF_EACH, _OPTIONS - _MIN_OF_EACH + 1)
            if count <= len(kinds) and _OPTIONS - count <= len(strangers)
        ]
        if not counts:
            continue
        right = rng.sample(kinds, rng.choice(counts))
        offered = right + rng.sample(strangers, _OPTIONS - len(right))
        question = Multiple(
            f"Which of these come under “{concept.term}”? Select all that apply.",
            tuple(Option(each.term, each in right, wording.defined(each), each.source) for each in offered),
            about(concept, topic, wording.explained(concept)),
        )
        yield filed(question.shuffled(rng), "select_all", concept, offers=offered)
