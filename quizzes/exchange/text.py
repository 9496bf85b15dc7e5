"""Questions for a person to read, each with its key."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from quizzes.exchange.keys import key_rows
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze, with_menus
from quizzes.kinds.options import letter
from quizzes.kinds.parts import Parts
from quizzes.markup import figures_as_words


def write(questions: Iterable[Content]) -> Iterator[str]:
    for number, question in enumerate(questions, 1):
        yield figures_as_words("\n".join(_lines(f"{number}.", question))) + "\n\n\n"


def _lines(label: str, question: Content) -> Iterator[str]:
    has_menus = isinstance(question, Cloze) and any(gap.menu for gap in question.gaps)
    yield f"{label} {with_menus(question.shown()) if has_menus else question.stem}"
    if isinstance(question, Parts):
        for name, part in zip(ascii_lowercase, question.parts, strict=False):
            yield from _lines(f"\n({name})", part.question)
        return
    if isinstance(question, Choice):
        lettered = [(letter(index), option) for index, option in enumerate(question.options)]
        yield "".join(f"\n{name}) {option.text}" for name, option in lettered)
        key = ", ".join(name for name, option in lettered if option.correct)
    else:
        yield from (f"- {option}" for option in question.shown().get("options", ()))
        key = "".join(f"\n  {label} → {right}" if label else right for label, right in key_rows(question))
    yield f"\nKey: {key}\n{question.about.explanation}"
    if source := question.about.source:
        yield f"Source: {source.file}:{source.line}"
