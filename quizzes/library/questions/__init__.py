"""Questions of every form from the built-in course. Every id in them is an index into `concepts()`."""

from collections.abc import Iterator
from random import Random

from quizzes.generate.concepts import Generated
from quizzes.library.course import KnownTopic
from quizzes.library.questions.choice import choice_questions
from quizzes.library.questions.matching import matching_questions
from quizzes.library.questions.multiple import select_all_questions
from quizzes.library.questions.ordering import ordering_questions
from quizzes.library.questions.short import short_questions
from quizzes.library.questions.true_false import true_false_questions

_FORMS = (
    choice_questions,
    true_false_questions,
    short_questions,
    matching_questions,
    ordering_questions,
    select_all_questions,
)


def questions_of(topic: KnownTopic, rng: Random) -> Iterator[Generated]:
    for form in _FORMS:
        yield from form(topic, rng)
