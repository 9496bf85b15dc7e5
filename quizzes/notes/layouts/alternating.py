"""Fronts and backs in turn, a line each, with or without blank lines between them."""

import re
from collections import Counter
from collections.abc import Sequence
from math import inf
from operator import mul
from statistics import median, median_low

from quizzes.notes import sides
from quizzes.notes.alignment import Alignment, Role, align
from quizzes.notes.cards import Flag
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import MARKDOWN_HEADING, RULE, ends_sentence, is_question
from quizzes.notes.text import Line

# Costs and margins are in log-odds.
_STRAY_COST = 7.0
_EDGE_DISCOUNT = 2.0
_RARE_SHAPE_DISCOUNT = 2.0
_INTRUDER_SURCHARGE = 1.0
_USUAL_ORDER_BONUS = 11.0
_SURE_MARGIN = 2.5
_CLEAR_CONTRAST = 0.5
_LEARNING_ROUNDS = 3

_PAGE_FURNITURE = re.compile(r"\W*(?:\w+\.? )?\d+(?: ?(?:/|\w+) ?\d+)?\W*|(?:https?://|www\.)\S+|.*©.*|\W+")
_UNSURE = Flag(
    "uncertain_pairing",
    True,
    "A line nearby has no partner, so this front may have the wrong back. Check the pair, or remove the "
    "extra line from the notes and upload them again.",
)


def read(lines: Sequence[Line]) -> Reading | None:
    reading = Reading()
    if _opens_with_advert(lines):
        reading.skip_stray(lines[0], "title")
        reading.skip([lines[1]], "advert")
        lines = lines[2:]
    footer = lines[_footer_start(lines) :]
    lines = lines[: len(lines) - len(footer)]
    if len(lines) < 2 or _is_prose(lines):
        return None
    alignment = _best_alignment(lines)
    cards: list[list[int]] = []
    for at, role in enumerate(alignment.roles):
        if role is Role.FRONT:
            cards.append([at])
        elif role in (Role.BACK, Role.WRAPPED):
            cards[-1].append(at)
        else:
            reading.skip_stray(lines[at], "no partner line") if at == 0 or reading.reasons else None
            reading.reasons.setdefault(lines[at].number, "no partner line")
    for card in cards:
        front, *back = (lines[at] for at in card)
        flags = (_UNSURE,) if min(alignment.margins[at] for at in card[:2]) < _SURE_MARGIN else ()
        reading.drafts.append(Draft(front.text, " ".join(line.text for line in back), [front, *back], flags))
    if alignment.roles[-1] is Role.STRAY and not is_question(lines[-1].text):
        footer = [lines[-1], *footer]
    reading.skip(footer, "footer")
    return reading


def _opens_with_advert(lines: Sequence[Line]) -> bool:
    """A title, then a sentence that exclaims in notes that otherwise do not."""
    exclaims = [at for at, line in enumerate(lines) if line.text.endswith(("!", "！"))]
    return (
        len(lines) >= 6
        and exclaims[:1] == [1]
        and len(exclaims) <= 1 + len(lines) / 100
        and len(lines[1].text) > 25
        and not is_question(lines[0].text)
    )


def _footer_start(lines: Sequence[Line]) -> int:
    """Where a page's list of links starts: a heading, then names that each have the same short label."""
    last = lines[-1].text
    repeats = 0
    while 2 * repeats + 3 < len(lines) and lines[-1 - 2 * repeats].text == last:
        repeats += 1
    start = len(lines) - 2 * repeats - 1
    if repeats < 2 or len(last) > 30 or any(line.text == last for line in lines[:start]):
        return len(lines)
    set_apart = lines[start].blanks_before > max(line.blanks_before for line in lines[start - 1 : start + 3 : 2])
    unlike_backs = repeats > 2 and median(len(line.text) for line in lines[:start]) > 3 * len(last)
    if set_apart:
        return start
    return start + 1 if unlike_backs and not is_question(lines[-2].text) else len(lines)


def _is_prose(lines: Sequence[Line]) -> bool:
    could_be_fronts = sum(
        is_question(line.text) or len(line.text) < (35 if ends_sentence(line.text) else 55) for line in lines
    )
    return could_be_fronts < 0.3 * len(lines) and sides.contrast(sides.usual_evidence(lines)) < _CLEAR_CONTRAST


def _best_alignment(lines: Sequence[Line]) -> Alignment:
    """Align by what fronts usually look like, learn what they look like here, and align again."""
    strays, wraps = _stray_costs(lines), _wrap_costs(lines)
    usual = sides.usual_evidence(lines)
    usual_odds = sides.log_odds(usual)
    questions = sum(is_question(line.text) for line in lines)
    bonus = inf if 5 * questions > len(lines) else _USUAL_ORDER_BONUS * min(1, sum(map(abs, usual_odds)) / len(lines) / 2)

    def aligned(odds: Sequence[float]) -> Alignment:
        # Some notes put the long side first; read the usual way, every pair of theirs would be shifted.
        usual_sign = 0.5 if sum(map(mul, odds, usual_odds)) >= 0 else -0.5
        forwards, backwards = (
            align(
                [
                    (sign * value, -sign * value, -sign * value - wrap, -stray, -stray - _INTRUDER_SURCHARGE)
                    for value, stray, wrap in zip(odds, strays, wraps, strict=True)
                ]
            )
            for sign in (2 * usual_sign, -2 * usual_sign)
        )
        return forwards if forwards.score + bonus >= backwards.score else backwards

    alignment, clearest = aligned(usual_odds), sides.contrast(usual)
    if clearest > 0.85:
        return alignment
    traits = [sides.traits(line) for line in lines]
    # A stray halfway would teach both orders at once, so each half also gets to teach alone.
    half = len(lines) // 2
    halves = [[(-1) ** at * ((at < half) == first) for at in range(len(lines))] for first in (True, False)]
    seeds = halves if clearest < _CLEAR_CONTRAST else []
    for _ in range(_LEARNING_ROUNDS):
        marks = [(role is Role.FRONT) - (role is Role.BACK) for role in alignment.roles]
        evidence = max((sides.learned_evidence(traits, seed) for seed in [marks, *seeds]), key=sides.contrast)
        if sides.contrast(evidence) <= clearest:
            break
        alignment, clearest, seeds = aligned(sides.log_odds(evidence)), sides.contrast(evidence), []
    return alignment


def _stray_costs(lines: Sequence[Line]) -> list[float]:
    """A line is the likelier to be a stray the less it looks like any other, and at either end."""
    shapes = [
        (*sides.shape(line.text), *["furniture", "page furniture"][: 2 * _is_furniture(line.text)]) for line in lines
    ]
    counts = Counter(trait for shape in shapes for trait in shape)
    rare = 1 + len(lines) / 100
    costs = [
        max(1.0, _STRAY_COST - _RARE_SHAPE_DISCOUNT * sum(counts[trait] <= rare for trait in shape)) for shape in shapes
    ]
    if len(lines) < 8:
        costs = [_STRAY_COST] * len(lines)
    for at, line in enumerate(lines):
        if RULE.fullmatch(line.text) or (MARKDOWN_HEADING.match(line.text) and line.text.lstrip("# ")[:1].isupper()):
            costs[at] = -3.0
    costs[0] -= _EDGE_DISCOUNT + 2 * (lines[1].blanks_before > lines[-1].blanks_before)
    costs[-1] -= _EDGE_DISCOUNT / 2
    return costs


def _is_furniture(text: str) -> bool:
    return len(text) < 100 and bool(_PAGE_FURNITURE.fullmatch(text))


def _wrap_costs(lines: Sequence[Line]) -> list[float]:
    """The cost of taking each line as the rest of the back before it."""
    spaced = median_low(line.blanks_before for line in lines) > 0
    costs = [inf]
    for before, line in zip(lines, lines[1:], strict=False):
        if is_question(line.text) or _is_furniture(line.text):
            costs.append(inf)
        elif spaced and not line.blanks_before:
            costs.append(0.0)
        elif len(before.text) > 30 and not (ends_sentence(before.text) or line.blanks_before):
            costs.append(2.0 if line.text[0].islower() and not before.text[0].islower() else _STRAY_COST + 1)
        else:
            costs.append(inf)
    return costs
