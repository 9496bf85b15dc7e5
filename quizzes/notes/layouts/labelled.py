"""Cards whose sides are labelled, as in "Q:" and "A:"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import MARKDOWN_HEADING, RULE, joined
from quizzes.notes.text import Line

_LABEL = r"(?:[-*•] |\d+[.)] |#+ )?(?:\*\*)?(?:(?:{0}) ?\d* ?[:：]|{1}\d*[.)](?=[\s*]))(?:\*\*)?\s*"
_FRONT = re.compile(_LABEL.format("q|question|front|term", "Q"), re.IGNORECASE)
_BACK = re.compile(_LABEL.format("a|ans|answer|back|definition", "A"), re.IGNORECASE)
_BACK_ON_SAME_LINE = re.compile(r"\s(?:A|Answer): ")


def read(lines: Sequence[Line]) -> Reading | None:
    starts = [index for index, line in enumerate(lines) if _FRONT.match(line.text)]
    answers = sum(bool(_BACK.match(line.text) or _BACK_ON_SAME_LINE.search(line.text)) for line in lines)
    # A card or two that happen to start so do not make the layout.
    if (
        not starts
        or 2 * answers < len(starts)
        or starts[0] > 3 + 10 * len(starts)
        or len(lines) > 30 * len(starts)
    ):
        return None
    reading = Reading()
    for line in lines[: starts[0]]:
        reading.skip_stray(line, "before the first question")
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        card = list(lines[start:end])
        after = []
        while len(card) > 2 and (MARKDOWN_HEADING.match(card[-1].text) or RULE.fullmatch(card[-1].text)):
            after.append(card.pop())
        reading.drafts.append(_draft(card))
        for line in after:
            reading.skip_stray(line, "rule")
    return reading


def _draft(card: Sequence[Line]) -> Draft:
    # "A)" may be an option of the question, so a label with a colon is preferred.
    labels = [(":" not in found[0], at) for at, line in enumerate(card) if (found := _BACK.match(line.text))]
    if labels:
        split = min(labels)[1]
        return Draft(_unlabelled(card[:split], _FRONT), _unlabelled(card[split:], _BACK), card)
    front, *back = _BACK_ON_SAME_LINE.split(_unlabelled(card, _FRONT), maxsplit=1)
    if not back:
        front, *back = front.split("\n", maxsplit=1)
    return Draft(front.strip(), "".join(back).strip(), card)


def _unlabelled(side: Sequence[Line], label: re.Pattern[str]) -> str:
    text = label.sub("", side[0].text, count=1)
    if text.count("**") == 1:
        text = text.removesuffix("**")
    return joined([replace(side[0], text=text), *side[1:]])
