import re
from collections.abc import Iterator
from functools import partial

from quizzes.exchange.bank import Skip
from quizzes.exchange.outlet import Outlet
from quizzes.exchange.to_html import loses_layout, plain_text
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.options import letter


def write(outlet: Outlet) -> Iterator[bytes]:
    blocks = (block for group in outlet.groups for block in outlet.each(group, partial(_question, outlet)))
    return (block.encode(errors="replace") for block in blocks)


def _question(outlet: Outlet, _number: int, question: Content) -> str:
    if not isinstance(question, Choice) or isinstance(question, Multiple):
        raise Skip("Aiken has only multiple choice with one answer.")
    options = question.options
    right = [letter(index) for index, option in enumerate(options) if option.correct]
    if len(right) > 1 or len(options) > 26:
        raise Skip("Aiken allows one right option, and 26 in all.")
    texts = [question.stem, *(option.text for option in options)]
    if any("![" in text for text in texts):
        raise Skip("Aiken has no pictures.")
    stem, *lines = map(plain_text, texts)
    if re.match(r"[A-Z][.)]|ANSWER:", stem):
        raise Skip("Aiken would take the start of its text for an option or an answer.")
    if any(map(loses_layout, texts)):
        outlet.note("Its table or code was put on one line.")
    if question.about.explanation or any(option.feedback for option in options):
        outlet.note("Aiken has no explanation or feedback.")
    if any(option.weight and not option.correct for option in options):
        outlet.note("Aiken has no partial credit.")
    if question.keeps_order:
        outlet.note("Aiken cannot say that its options must stay in order. Turn shuffling off for it.")
    if len(outlet.groups) > 1:
        outlet.note("Aiken has no categories.")
    lettered = "".join(f"{letter(index)}) {line}\n" for index, line in enumerate(lines))
    return f"{stem}\n{lettered}ANSWER: {right[0]}\n\n"
