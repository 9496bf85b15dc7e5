"""Marks of the writer's own choosing between the sides and between the cards, as Quizlet's export allows."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from quizzes.notes.layouts.word_lists import WORD_LIST
from quizzes.notes.limits import check_card_count
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import FENCE, RULE, is_name, is_question, masked, splits, without_bullet
from quizzes.notes.text import Line

_SAMPLE_CHARS = 20_000
_MARK = re.compile(
    r"\t|<[A-Za-z]{1,8}/?>|\[[A-Z]{2,8}\]|\\[nt]| [-–—] |[-=]{1,2}>|-{2,5}"
    r"|[|#@~^%&$*_=+/\\<>:;§¦→]{1,6}|[,；，：–—-]"
)
_ONLY_BETWEEN_SIDES = re.compile(r" ?[-–—,，:：=/&+%$*_→] ?|[-=]+>|\*\*|__|\$\$")
_NEVER = ("**", "__", "$$", "$", "*", "_", "\\")
_CANDIDATES = 8
_NEW_LINE = "\n"


def parts_cards(lines: Sequence[Line]) -> bool:
    """Whether something other than a line break parts the cards."""
    marks = _marks(lines)
    return marks is not None and marks[1] != _NEW_LINE


def fits(lines: Sequence[Line]) -> bool:
    """Whether each line is a card. Within other text, marks between cards are just punctuation."""
    marks = _marks(lines)
    return marks is not None and marks[1] == _NEW_LINE


def read(lines: Sequence[Line]) -> Reading:
    text = "\n".join(line.text for line in lines)
    between_sides, between_cards = _marks(lines) or (next(iter(_candidates(text)), "\t"), _NEW_LINE)
    check_card_count(min(text.count(between_sides), text.count(between_cards)) // 2)
    ends = list(accumulate(len(line.text) + 1 for line in lines))
    reading = Reading()
    for start, end in _cards(text, between_sides, between_cards):
        card = text[start:end]
        first = bisect_right(ends, start + len(card) - len(card.lstrip()))
        last = bisect_right(ends, end + len(between_cards) - 1)
        front, mark, back = card.partition(between_sides)
        if mark:
            reading.drafts.append(Draft(without_bullet(front.strip()), back.strip(), lines[first : last + 1]))
        else:
            reading.skip_stray(lines[first], "no separator")
    if between_sides in ("-", "/") and " " not in text:
        # "x-ray" may be one word.
        reading.drafts = [replace(draft, flags=(WORD_LIST,)) for draft in reading.drafts]
    return reading


def _cards(text: str, between_sides: str, between_cards: str) -> list[tuple[int, int]]:
    """The bounds of each card. Where no new card follows it, the mark between cards is text."""
    cards: list[tuple[int, int]] = []
    is_tight = between_cards == ";" and 2 * len(re.findall(r";[^ ]", text)) > text.count(";") - text.count(
        "; "
    )
    start = 0
    for piece in re.split(";(?! )", text) if is_tight else text.split(between_cards):
        end = start + len(piece)
        if cards and between_sides not in piece and between_cards != _NEW_LINE and piece.strip():
            cards[-1] = (cards[-1][0], end)
        elif piece.strip():
            cards.append((start, end))
        start = end + len(between_cards)
    return cards


def _candidates(text: str) -> list[str]:
    counts = Counter(_MARK.findall(text[:_SAMPLE_CHARS]))
    common = [mark for mark, _ in counts.most_common(_CANDIDATES) if mark not in _NEVER]
    if "</" in text:
        common = [mark for mark in common if not set(mark) & set("</>")]
    # The less a mark is like punctuation, the likelier it is to be a separator.
    return sorted(common, key=lambda mark: (mark != "\t", -len(mark), mark in ",-:/"))


def _marks(lines: Sequence[Line]) -> tuple[str, str] | None:
    """The mark between the sides and the mark between the cards."""
    sample = [line.text[:_SAMPLE_CHARS] for line in lines[:100]]
    if any(FENCE.match(text) or text.startswith(("|", '"', "$$", "<", "![", "[")) for text in sample):
        return None
    text = "\n".join(map(masked, sample))[:_SAMPLE_CHARS]
    candidates = _candidates(text)
    scored = [
        (_fit(text, between_sides, between_cards), between_sides, between_cards)
        for between_cards in candidates
        if not _ONLY_BETWEEN_SIDES.fullmatch(between_cards) and _parts_cards(text, between_cards)
        for between_sides in candidates
        if between_sides[0] != between_cards[0] and ("\t" not in text or between_sides == "\t")
    ]
    best = max(scored, key=lambda found: found[0], default=(0, "", ""))
    if best[0]:
        return best[1:]
    return next(((mark, _NEW_LINE) for mark in candidates if _parts_lines(text.split("\n"), mark)), None)


def _parts_cards(text: str, mark: str) -> bool:
    count, breaks = text.count(mark), text.count("\n")
    if not breaks:
        return True
    ends_lines = text.count(f"{mark}\n") + text.endswith(mark)
    return not RULE.fullmatch(mark) and (
        ends_lines > max(breaks > 2, 0.7 * (count - text.count(f"{mark} ")), 0.3 * breaks)
        or count > 3 * breaks + 2
    )


def _fit(text: str, between_sides: str, between_cards: str) -> float:
    cards = [text[start:end].strip() for start, end in _cards(text, between_sides, between_cards)]
    fronts = [card.partition(between_sides)[0].strip() for card in cards if between_sides in card]
    sound = sum("\n" not in front and (is_name(front, words=14) or is_question(front)) for front in fronts)
    if sound < max(2, 0.8 * len(cards), 0.3 * text.count(between_cards)) or between_sides not in cards[0]:
        return 0
    # Were the line breaks between the cards, each line would have both sides.
    rows = text.split("\n")
    is_table = (
        len(rows) > 1
        and len({row.count(between_cards) for row in rows[:-1]} | {rows[-1].count(between_cards)}) == 1
    )
    if (is_table and rows[0].count(between_cards) > 1) or text.count(between_sides) > 6 * len(cards):
        return 0
    if between_sides == "\t" and text.count("\t") > 1.2 * len(cards) + 1:
        return 0
    is_punctuation = between_sides in ",:" and f"{between_sides} " in cards[0][: len(fronts[0]) + 3]
    is_sentence = (
        is_punctuation
        and len(between_cards) == 1
        and (between_cards not in ";|" or ("; " in text and len(cards) < 3))
    )
    is_list = len(rows) > 1 and between_cards == ";" and any(without_bullet(row) != row for row in rows)
    return 0 if is_sentence or is_list else sound


def _parts_lines(texts: Sequence[str], mark: str) -> bool:
    # One character with a word on each side is mostly spelling, as in "and/or" or "well-known".
    least = 3 if mark in "-/&+%<>–^" else 1
    sides = [text.partition(mark) for text in texts]
    split = [(front, back) for front, _, back in sides if back.strip() and is_name(front.strip(), words=10)]
    if (
        mark in ",;，；"
        or any(splits(text) for text in texts[1:3] if mark == ":")
        or len(split) < max(least, 0.9 * (len(texts) - (len(texts) > 3)))
    ):
        return False
    if any(without_bullet(front) != front or back.startswith("//") for front, back in split):
        return False
    is_time = all(front[-1].isdigit() and back[0].isdigit() for front, back in split)
    return not is_time and (len(mark) > 1 or len(split) > 1 or mark in "=~")
