"""Cards parted by horizontal rules."""

import re
from collections.abc import Sequence
from itertools import groupby

from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import RULE, alternates, joined
from quizzes.notes.text import Line

_SIDE_BREAK = re.compile(r"\. \. \.|[%?]")


def read(lines: Sequence[Line]) -> Reading | None:
    parts = [list(part) for is_rule, part in groupby(lines, _is_rule) if not is_rule]
    cards = [part for part in parts if len(part) > 1]
    if len(cards) < 2 or len(cards) < 0.6 * len(parts) or len(lines) > 25 * len(cards):
        return None
    if 2 * sum(alternates(card) and _side_break(card) is None for card in cards) >= len(cards):
        return None
    reading = Reading()
    first = parts[0]
    if len(first) > 2 and first[1].blanks_before > max(first[2].blanks_before, cards[-1][1].blanks_before):
        reading.skip_stray(first.pop(0), "title")
    for part in parts:
        if len(part) == 1:
            reading.skip_stray(part[0], "no partner line")
        elif at := _side_break(part):
            reading.drafts.append(Draft(joined(part[:at]), joined(part[at + 1 :]), part))
        else:
            reading.drafts.append(Draft(part[0].text, joined(part[1:]), part))
    reading.skip([line for line in lines if _is_rule(line)], "rule")
    return reading


def _is_rule(line: Line) -> bool:
    return bool(RULE.fullmatch(line.text))


def _side_break(card: Sequence[Line]) -> int | None:
    return next((at for at, line in enumerate(card) if _SIDE_BREAK.fullmatch(line.text)), None)
