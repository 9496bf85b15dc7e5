"""Backs that give an example, or one case, in place of a definition."""

import re
from collections.abc import Iterator

from quizzes.notes.cards import Flag
from quizzes.notes.shapes import is_question
from quizzes.notes.terms import term_of

_ONE_CASE = re.compile(r"(?:high|low)(?:e?r|est)? when [^,;.\n]+\.?", re.IGNORECASE)
_EXAMPLE = re.compile(
    r"[-•*(\s]*(?:ex[.:)]|e\.g\b|eg[.:]|examples?:|for (?:example|instance)[,: ] ?\w)", re.IGNORECASE
)


def is_example(text: str) -> bool:
    return bool(_EXAMPLE.match(text))


def only_an_example(front: str, back: str) -> Iterator[Flag]:
    wants_examples = (is_question(front) and not term_of(front)) or "example" in front.lower()
    if len(back.split()) > 2 and not wants_examples and all(map(is_example, back.split("\n"))):
        message = "The back gives an example but no definition. Say first what the term means."
        yield Flag("example_not_definition", False, message)
    elif _ONE_CASE.fullmatch(back) and is_question(front) and term_of(front):
        message = "The back says when it is high or low, but not what it is. Say first what the term means."
        yield Flag("example_not_definition", False, message)
