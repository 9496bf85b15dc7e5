"""Questions for a person to read, each with its key."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase, ascii_uppercase

from quizzes.exchange.keys import key_rows
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.kinds.parts import Parts
from quizzes.markup import figures_as_words


def write(questions: Iterable[Content]) -> Iterator[str]:
    for number, question in enumerate(questions, 1):
        yield figures_as_words("\n".join(_lines(f"{number}.", question))) + "\n\n\n"


def _lines(label: str, question: Content) -> Iterator[str]:
    yield f"{label} {question.stem}"
    if isinstance(question, Parts):
        for letter, part in zip(ascii_lowercase, question.parts, strict=False):
            yield from _lines(f"\n({letter})", part.question)
        return
    if isinstance(question, Choice):
        lettered = list(zip(ascii_uppercase, question.options, strict=False))
        yield "".join(f"\n{letter}) {option.text}" for letter, option in lettered)
        key = ", ".join(letter for letter, option in lettered if option.correct)
    else:
        yield from (f"- {option}" for option in question.shown().get("options", ()))
        key = "".join(f"\n  {label} → {right}" if label else right for label, right in key_rows(question))
    yield f"\nKey: {key}\n{question.about.explanation}"
    if source := question.about.source:
        yield f"Source: {source.file}:{source.line}"
