"""Fronts and backs in turn, a line each, with or without blank lines between them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf, sqrt
from operator import mul
from statistics import fmean, median_low

from quizzes.notes import sides
from quizzes.notes.alignment import Alignment, Role, align
from quizzes.notes.cards import Flag
from quizzes.notes.layouts import word_lists
from quizzes.notes.limits import check_card_count
from quizzes.notes.reading import Draft, Reading, with_bare_fronts
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    RULE,
    ends_sentence,
    is_name,
    is_question,
    is_verbatim,
    without_bullet,
)
from quizzes.notes.text import Line

# Costs and margins are in log-odds.
_STRAY_COST = 7.0
_EDGE_DISCOUNT = 1.25
_RARE_SHAPE_DISCOUNT = 2.0
_INTRUDER_FACTOR = 1.7
_WRAP_COST = 2.0
_USUAL_ORDER_BONUS = 11.0
_SURE_MARGIN = 2.5
_CLEAR_CONTRAST = 0.5
_PLAIN_CONTRAST = 0.85
_LEARNING_ROUNDS = 3

_PAGE_FURNITURE = re.compile(r"\W*(?:\w+\.? )?\d+(?: ?(?:/|\w+) ?\d+)?\W*|(?:https?://|www\.)\S+|.*©.*|\W+")
_UNSURE = Flag(
    "uncertain_pairing",
    True,
    "A line nearby has no partner, so this front may have the wrong back. Check the pair, or remove the "
    "extra line from the notes and upload them again.",
)


def fits(lines: Sequence[Line]) -> bool:
    items = sum(without_bullet(line.text) != line.text for line in lines)
    return len(lines) >= 2 and items <= 0.8 * (len(lines) - 1) + (len(lines) < 3) and not _is_prose(lines)


def read(lines: Sequence[Line]) -> Reading:
    reading = Reading()
    adverts = [lines[1]] if _opens_with_advert(lines) else []
    lines = [lines[0], *lines[1 + len(adverts) :]]
    footer = lines[_footer_start(lines) :]
    lines = lines[: len(lines) - len(footer)]
    if len(lines) < 2:
        return reading
    # Aligning is the slow step, so a file that is surely too long is refused first.
    check_card_count(len(lines) * 49 // 100)
    alignment = _best_alignment(lines)
    for at, role in enumerate(alignment.roles):
        if role is Role.FRONT:
            reading.drafts.append(_draft(lines, alignment, at))
        elif role in (Role.STRAY, Role.INTRUDER):
            reading.skip_stray(lines[at], "no partner line")
    if alignment.roles[-1] is Role.STRAY and not is_question(lines[-1].text):
        footer = [lines[-1], *footer]
    reading.skip(adverts, "advert")
    reading.skip(footer, "footer")
    reading.drafts = word_lists.held_back(with_bare_fronts(reading.drafts))
    return reading


def _draft(lines: Sequence[Line], alignment: Alignment, front: int) -> Draft:
    end = front + 1
    while end < len(lines) and alignment.roles[end] not in (Role.FRONT, Role.STRAY):
        end += 1
    back = [at for at in range(front + 1, end) if alignment.roles[at] is not Role.INTRUDER]
    # A title always makes a passable first front, so the card below it is judged by the next one.
    judged = (end,) if front == 1 and end < len(lines) else (front, back[0])
    rival_front = any(_could_be_term(line.text) for line in lines[front + 1 : back[0]])
    unsure = rival_front or min(alignment.margins[at] for at in judged) < _SURE_MARGIN
    return Draft(
        lines[front].text,
        "".join(("\n" if is_verbatim(lines[at].text) else " ") + lines[at].text for at in back).strip(),
        [lines[at] for at in (front, *back)],
        (_UNSURE,) if unsure else (),
    )


def _could_be_term(text: str) -> bool:
    return is_name(text) and not (_is_furniture(text) or text.isupper())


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
    set_apart = lines[start].blanks_before > max(
        line.blanks_before for line in lines[start - 1 : start + 3 : 2]
    )
    has_heading = is_name(lines[start].text) and not (
        is_name(lines[start - 1].text) or is_question(lines[start - 1].text)
    )
    return start if set_apart or has_heading else len(lines)


def _is_prose(lines: Sequence[Line]) -> bool:
    could_be_fronts = sum(
        is_question(line.text) or len(line.text) < (35 if ends_sentence(line.text) else 55) for line in lines
    )
    return (
        could_be_fronts < 0.3 * len(lines) and sides.contrast(sides.usual_evidence(lines)) < _CLEAR_CONTRAST
    )


def _best_alignment(lines: Sequence[Line]) -> Alignment:
    """Align by what fronts usually look like, learn what they look like here, and align again."""
    strays, wraps = _stray_costs(lines), _wrap_costs(lines)
    usual = sides.usual_evidence(lines)
    usual_odds = sides.log_odds(usual)
    questions = [is_question(line.text) for line in lines]
    if 10 * sum(questions) > len(lines):
        bonus = inf
    else:
        bonus = _USUAL_ORDER_BONUS * min(1, fmean(map(abs, usual_odds)) / 2)

    def aligned(odds: Sequence[float]) -> Alignment:
        usual_sign = 1 if sum(map(mul, odds, usual_odds)) >= 0 else -1
        # A line unlike all the others is poor evidence for either side.
        odds = [
            sides.MAX_EVIDENCE if asks else usual_sign * value * min(1, max(stray, 0) / _STRAY_COST)
            for value, stray, asks in zip(odds, strays, questions, strict=True)
        ]
        # Some notes put the long side first; read the usual way, every pair of theirs would be shifted.
        forwards, backwards = (
            align(
                [
                    (sign * value, -sign * value, -sign * value - wrap, -stray, -stray * _INTRUDER_FACTOR)
                    for value, stray, wrap in zip(odds, strays, wraps, strict=True)
                ]
            )
            for sign in (1, -1)
        )
        lead = forwards.score + bonus - backwards.score
        best, other = (forwards, backwards) if lead >= 0 else (backwards, forwards)
        margins = [
            margin if role is other_role else min(margin, abs(lead))
            for margin, role, other_role in zip(best.margins, best.roles, other.roles, strict=True)
        ]
        return replace(best, margins=margins)

    alignment, clearest = aligned(usual_odds), sides.contrast(usual)
    if clearest > _PLAIN_CONTRAST:
        return alignment
    traits = [sides.traits(line) for line in lines]
    # A stray halfway would teach both orders at once, so each half also gets to teach alone.
    half = len(lines) // 2
    halves = [[(-1) ** at * ((at < half) == first) for at in range(len(lines))] for first in (True, False)]
    seeds = halves if clearest < _CLEAR_CONTRAST else []
    for _ in range(_LEARNING_ROUNDS):
        marks = [(role is Role.FRONT) - (role is Role.BACK) for role in alignment.roles]
        evidence = max((sides.learned_evidence(traits, seed) for seed in [marks, *seeds]), key=sides.contrast)
        # The best of several tries shows some contrast by chance.
        if sides.contrast(evidence) <= max(clearest, 2 / sqrt(len(lines))):
            break
        alignment, clearest, seeds = aligned(sides.log_odds(evidence)), sides.contrast(evidence), []
    return alignment


def _stray_costs(lines: Sequence[Line]) -> list[float]:
    """A line is the likelier to be a stray the less it looks like any other, and at either end."""
    shapes = [sides.shape(line.text) for line in lines]
    counts = Counter(trait for shape in shapes for trait in shape)
    furniture = [_is_furniture(line.text) for line in lines]
    rare = 1 + len(lines) / 100 if len(lines) >= 8 else 0
    furniture_oddness = 2 * (sum(furniture) <= 2 * rare)
    oddness = (
        sum(counts[trait] <= rare for trait in shape) + furniture_oddness * is_furniture
        for shape, is_furniture in zip(shapes, furniture, strict=True)
    )
    costs = [max(1.0, _STRAY_COST - _RARE_SHAPE_DISCOUNT * odd) for odd in oddness]
    for at, line in enumerate(lines):
        if RULE.fullmatch(line.text) or (
            MARKDOWN_HEADING.match(line.text) and line.text.lstrip("# ")[:1].isupper()
        ):
            costs[at] = -3.0
    costs[0] -= _EDGE_DISCOUNT + 2 * (lines[1].blanks_before > lines[-1].blanks_before)
    costs[-1] -= _EDGE_DISCOUNT / 2
    return costs


def _is_furniture(text: str) -> bool:
    return len(text) < 100 and bool(_PAGE_FURNITURE.fullmatch(text))


def _runs_on(text: str, following: str) -> bool:
    # Where backs start in lower case anyway, a lower-case line may be the next card's back.
    mid_sentence = text.endswith(",") or (following[0].islower() and not text[0].islower())
    return len(text) > 30 and mid_sentence and not ends_sentence(text)


def _wrap_costs(lines: Sequence[Line]) -> list[float]:
    """The cost of taking each line as the rest of the back before it."""
    spaced = median_low(line.blanks_before for line in lines) > 0
    costs = [inf]
    for before, line in pairwise(lines):
        if is_question(line.text) or _is_furniture(line.text):
            costs.append(inf)
        elif is_verbatim(line.text) or (spaced and not line.blanks_before):
            costs.append(0.0)
        elif not line.blanks_before and _runs_on(before.text, line.text):
            costs.append(_WRAP_COST)
        else:
            costs.append(inf)
    return costs
