"""Cloze: a card's own gaps, or one gap made in what the card says."""

import re
from collections.abc import Iterator
from itertools import chain, compress

from quizzes.generate import wording
from quizzes.generate.asks import GAP, UNASKED
from quizzes.generate.concepts import Generated
from quizzes.generate.descriptions import discreet_stem
from quizzes.generate.entries import Entry
from quizzes.generate.masking import BLANK
from quizzes.generate.other_forms.filing import filed
from quizzes.generate.other_forms.gaps.gap import Gap
from quizzes.generate.other_forms.gaps.hinted import hinted_gaps
from quizzes.generate.other_forms.gaps.sure import sure_gaps
from quizzes.generate.other_forms.names import Names, accepted, is_typable
from quizzes.generate.other_forms.points import laid_out, points_of
from quizzes.generate.pool import Pool
from quizzes.generate.slips import is_misworded, is_unclosed
from quizzes.generate.style import MAX_BACK_CHARS
from quizzes.kinds import cloze
from quizzes.kinds.typed import Accepted
from quizzes.notes.checks.references import figure_missing_from
from quizzes.notes.structure import structured
from quizzes.notes.words import WORD, roots

_MAX_FILLING_WORDS = 5
_MIN_CLUES = 2
_MIN_HINTED_CHARS = 6
_MIN_HINTED_WORDS = 11
_MAX_HINTED_WORDS = 35
_MAX_HEADING_WORDS = 10
_ARTICLE_BEFORE_GAP = re.compile(rf"\b([Aa])n? (?={BLANK})")


def cloze_questions(entry: Entry, pool: Pool, names: Names, *, is_asked: bool) -> Iterator[Generated]:
    """A gap is made up only for a card that no other question asks about."""
    if entry.ask == GAP:
        made = _as_written(entry, pool, names)
    else:
        made = None if is_asked else _with_a_gap(entry, pool, names)
    if made:
        text, gaps = made
        stem = structured(discreet_stem(text, entry, [gap.answers[0] for gap in gaps]))
        if len(cloze.GAP.findall(stem)) == len(gaps):
            yield filed(cloze.Cloze(stem, gaps, wording.about(entry)), "cloze", entry, pool)


_Made = tuple[str, tuple[Accepted, ...]] | None


def _as_written(entry: Entry, pool: Pool, names: Names) -> _Made:
    text, count = re.subn(r"_{3,}", BLANK, entry.concept.front.strip())
    back = entry.concept.back.strip()
    fillings = [each.strip().rstrip(".,") for each in (back.split("; ") if count > 1 else [back])]
    is_whole = len(fillings) == count and len(text) <= MAX_BACK_CHARS and not figure_missing_from(text)
    if not is_whole or len(roots(text)) < _MIN_CLUES:
        return None
    if is_unclosed(text) or is_misworded(text):
        return None
    if entry.concept.id in pool.style.open_gaps:
        return _hinted(text, fillings[0]) if count == 1 else None
    # Nobody could type a formula or a whole clause just as the card has it, so those are filled in.
    is_asked = [is_typable(each) and len(each.split()) <= _MAX_FILLING_WORDS for each in fillings]
    shown = (BLANK if asked else each for each, asked in zip(fillings, is_asked, strict=True))
    gaps = tuple(map(names.of_phrase, compress(fillings, is_asked)))
    return (re.sub(BLANK, lambda _: next(shown), text), gaps) if gaps else None


def _hinted(text: str, word: str) -> _Made:
    """Many words would fit a drill's gap, but few that begin alike and are as long."""
    is_whole = text[0].isupper() and text.rstrip('»”" ').endswith((".", "!", "?"))
    is_a_sentence = is_whole and _MIN_HINTED_WORDS <= len(WORD.findall(text)) <= _MAX_HINTED_WORDS
    if not is_a_sentence or not word.isalpha() or len(word) < _MIN_HINTED_CHARS:
        return None
    hint = f"The missing word has {len(word)} letters and begins with “{word[: len(word) // 3 + 1]}”."
    return f"{text}\n\n{hint}", (accepted([word], exact=True),)


def _with_a_gap(entry: Entry, pool: Pool, names: Names) -> _Made:
    if entry.is_gloss or not (heading := _heading(entry, pool)) or pool.style.spelling.has_a_slip(heading):
        return None
    points = [] if entry in pool.wanting else points_of(entry, pool)
    for index, gap in chain(sure_gaps(points, entry, pool, names), hinted_gaps(points, entry, pool, names)):
        text = laid_out([*points[:index], _blanked(points[index], gap)])
        return f"{heading} {gap.hint}".strip() + f"\n\n{text}", (gap.accepted,)
    return None


def _blanked(point: str, gap: Gap) -> str:
    # "An _____" would tell the first letter.
    blanked = _ARTICLE_BEFORE_GAP.sub(r"\1(n) ", point[: gap.start] + BLANK + point[gap.end :])
    return re.sub(r"^a\(n\)", "A(n)", blanked)


def _heading(entry: Entry, pool: Pool) -> str:
    if entry.stem:
        asks = entry.ask != "verdict" and not entry.stem.startswith(UNASKED)
        return f"{entry.stem}\n\nFill in the gap in the answer." if asks else ""
    steps = pool.processes.get(entry, {}).values()
    title = entry.term or next(
        (step.title for step in steps if step.entry is entry), entry.concept.front.strip()
    )
    is_title = len(title.split()) <= _MAX_HEADING_WORDS and not re.search(r"[?\n]|!\[", title)
    is_title = is_title and title.count("(") == title.count(")")
    return f"Fill in the gap in this note on {wording.quoted(title)}." if is_title else ""
