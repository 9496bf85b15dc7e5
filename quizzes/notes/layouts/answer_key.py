"""Numbered questions, with their answers under the same numbers in a key further down."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from quizzes.notes.layouts import labelled
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import MARKDOWN_HEADING, NUMBER, RULE, is_prompt, joined, without_number
from quizzes.notes.text import Line

_KEY_HEADING = re.compile(r"[#* ]*(?:answers|answer key|solutions)[*: ]*", re.IGNORECASE)

Items = dict[int, list[Line]]


def read(lines: Sequence[Line]) -> Reading:
    reading = Reading()
    keys = [at for at, line in enumerate(lines) if _KEY_HEADING.fullmatch(line.text[:30])]
    start = 0
    for key, limit in pairwise([*keys, len(lines)]):
        answers = next(iter(_lists(lines[key + 1 : limit])), {})
        lists = _lists(lines[start:key])
        questions = lists[-1] if lists else {}
        start = key + 1 + sum(map(len, answers.values()))
        asked = sum(is_prompt(without_number(item[0].text)) for item in questions.values())
        if len(answers) < 2 or not answers.keys() <= questions.keys() or 2 * asked < len(questions):
            continue
        reading.skip([lines[key]], "heading")
        for number, question in questions.items():
            answer = answers.get(number, [])
            back = labelled.chosen(_text(answer), question[1:]) if answer else ""
            reading.drafts.append(Draft(_text(question), back, [*question, *answer]))
    return reading


def _lists(lines: Sequence[Line]) -> list[Items]:
    """Each list whose numbers rise. An item runs on until a gap, unless what follows is indented."""
    lists: list[Items] = []
    item: list[Line] = []
    last = margin = 0
    for line in lines:
        marker = NUMBER.match(line.text)
        if marker and not (item and line.indent > margin + 1):
            number = int(marker[0].strip().strip("(.)"))
            if not lists or number <= last:
                lists.append({})
            last, margin, item = number, line.indent, [line]
            lists[-1][number] = item
        elif (
            item
            and (line.indent > margin or not line.blanks_before or labelled.is_option(line.text))
            and not (MARKDOWN_HEADING.match(line.text) or RULE.fullmatch(line.text))
        ):
            item.append(line)
        else:
            item = []
    return lists


def _text(item: Sequence[Line]) -> str:
    return joined([replace(item[0], text=without_number(item[0].text)), *item[1:]])
