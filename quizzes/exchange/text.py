"""Questions for a person to read, each with its key."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.markup import figures_as_words


def write(questions: Iterable[Content]) -> Iterator[str]:
    for number, question in enumerate(questions, 1):
        lines = [f"{number}. {question.stem}", ""]
        if isinstance(question, Choice):
            lettered = list(zip(ascii_uppercase, question.options, strict=False))
            lines += [*(f"{letter}) {option.text}" for letter, option in lettered), ""]
            key = ", ".join(letter for letter, option in lettered if option.correct)
        else:
            key = question.key_text
        lines += [f"Key: {key}", question.about.explanation]
        if source := question.about.source:
            lines.append(f"Source: {source.file}, line {source.line}")
        yield figures_as_words("\n".join(lines)) + "\n\n\n"
