"""Gaps that the rest of the sentence settles: code, a label, a term, a number or one of two opposites."""

import re
from collections.abc import Iterator, Sequence

from quizzes.generate.asks import OPEN
from quizzes.generate.entries import Entry
from quizzes.generate.labels import is_a_name, labelled
from quizzes.generate.other_forms.gaps.gap import (
    MIN_CLUES,
    MIN_TERM_CHARS,
    NEXT_WORD,
    WHOLE_WORD,
    Gap,
    first_letter,
    is_about_code,
    is_fair,
    prose_of,
)
from quizzes.generate.other_forms.gaps.mentions import is_worth_asking, mentions
from quizzes.generate.other_forms.names import Names, accepted
from quizzes.generate.other_forms.opposites import OPPOSITES
from quizzes.generate.pool import Pool
from quizzes.generate.statement.shapes import shape_of
from quizzes.notes.verbatim import CODE
from quizzes.notes.words import STOP_WORDS

MAX_POINTS_WITH_A_GAP = 2
_NUMBER = re.compile(r"(?<![\w.,/=^-])\d+(?:[.,]\d+)*(?![\w/-]|[.,]\d)")
# Too small to be worth asking, or the count of a list that follows.
_OBVIOUS = re.compile(r"[012](?![\d.,%])|\d \w+(?::| \().*,")
_ONE_PER = re.compile(r"\b1(?=(?: \w+)? (?:per|in|for every) )")
_NUMBERING = re.compile(r"\b(?:step|figure|table|page|layer|type|level|[A-Z]\w+) \d|[=+*^]")
_IN_A_SERIES = re.compile(r"(?:,| and| or) $")
_SERIES_GOES_ON = re.compile(r", | and | or ")
_ROUGHLY = re.compile(
    r"(?:\b(?:(?:more|less|fewer) than|up to|about|around|approximately|roughly|nearly|over) |~ ?)$", re.I
)
_IDIOM = re.compile(
    r"\b(?:or|no|much|any) (?:more|less)\b|\b(?:more|less) (?:often|of|than (?:\d|on))"
    r"|\b(?:high|low)(?:er)? level|\b(?:and|the) more\b|\b(?:more|less) likely"
    r"|\b(?:large|small) (?:amount|number)"
    r"|\btoo (?:large|small)|\bmaximum\b.*\bminimum\b|\bminimum\b.*\bmaximum\b",
    re.I,
)
_NEGATABLE = re.compile(r"(?!under|uni)[a-z]{5,}(?:ed|ble)")
_CODE_NAME = re.compile(r"`[\w:.!-]{3,30}(?:\(\))?`")


def sure_gaps(points: Sequence[str], entry: Entry, pool: Pool, names: Names) -> Iterator[tuple[int, Gap]]:
    """Each with the index of its point, the most worth asking first."""
    for index in range(min(len(points), MAX_POINTS_WITH_A_GAP)):
        yield from sure_gaps_in(index, points, entry, pool, names)


def sure_gaps_in(
    index: int, points: Sequence[str], entry: Entry, pool: Pool, names: Names
) -> Iterator[tuple[int, Gap]]:
    point, prose = points[index], prose_of(points[index])
    # Anyone can tell which of two opposites is the advantage, and either may be one cause among many.
    is_open_to_both = entry.ask == "cause" and not entry.stem.startswith("Why")
    is_open_to_both = is_open_to_both or entry.ask in ("advantage", "drawback")
    yield from ((index, gap) for gap in _code(points[: index + 1], entry))
    for gaps in (
        _labels(point, entry, names),
        _terms(prose, entry, pool, names),
        _numbers(point),
        () if is_open_to_both or (index and is_about_code(entry)) else _opposites(prose, pool),
    ):
        yield from ((index, gap) for gap in gaps if is_fair(gap, points[: index + 1], entry))


def _code(points: Sequence[str], entry: Entry) -> Iterator[Gap]:
    """The one name in code that an answer brings to its question."""
    *before, point = points
    known = " ".join([entry.concept.front, *before])
    new = [found for found in CODE.finditer(point) if found[0].strip("`()") not in known]
    is_asked = entry.stem and len(new) == 1 and len(point.split()) > MIN_CLUES
    if is_asked and _CODE_NAME.fullmatch(new[0][0]) and prose_of(point)[new[0].start()] != "#":
        yield Gap(*new[0].span(), accepted([new[0][0], new[0][0].strip("`").removesuffix("()")]))


def _labels(point: str, entry: Entry, names: Names) -> Iterator[Gap]:
    label, _ = labelled(point)
    if is_a_name(label) and shape_of(label) != "verdict":
        # An open question has many answers, and the label might be any of them.
        yield Gap(0, len(label), names.of_phrase(label), first_letter(label) if entry.ask in OPEN else "")


def _terms(prose: str, entry: Entry, pool: Pool, names: Names) -> Iterator[Gap]:
    for start, end, term in mentions(prose, entry, pool, names):
        written, following = prose[start:end], NEXT_WORD.match(prose, end)
        is_one_word = " " not in written
        subject = pool.subjects[term]
        in_series = _IN_A_SERIES.search(prose[:start]) or _SERIES_GOES_ON.match(prose, end)
        if is_worth_asking(written, term, entry, pool) and not (
            (is_one_word and len(written) < MIN_TERM_CHARS and not written.isupper())
            # Before another noun it is only a part of some other name.
            or (is_one_word and following and following[1] not in STOP_WORDS)
            or (in_series and (entry.term or entry.ask in OPEN))
        ):
            # What a thing is a kind of follows from the thing; elsewhere a like term may fit as well.
            is_implied = written.isupper() or subject in pool.subjects[entry].parents
            hint = "" if is_implied else first_letter(written)
            yield Gap(start, end, names.of_term(term, written=written), hint)


def _numbers(point: str) -> Iterator[Gap]:
    """Of two numbers, each is often an instance, an end of a rough range or the other in disguise."""
    # "1 in 10" has only one number that matters.
    stated = _ONE_PER.sub(lambda found: "X" * len(found[0]), point)
    numbers = list(_NUMBER.finditer(prose_of(stated)))
    is_alone = len(numbers) == len(re.findall(r"\d[\d.,]*", stated)) == 1
    is_exact = is_alone and not _ROUGHLY.search(point, 0, numbers[0].start())
    if is_exact and not _NUMBERING.search(point[1:]) and not _OBVIOUS.match(point, numbers[0].start()):
        yield Gap(*numbers[0].span(), accepted([numbers[0][0], *re.findall(r"\d[\d.,]*%", stated)]))


def _opposites(prose: str, pool: Pool) -> Iterator[Gap]:
    for found in () if _IDIOM.search(prose) else WHOLE_WORD.finditer(prose):
        word = found[0].casefold()
        other = OPPOSITES.get(word) or _negated(found, pool)
        # "Upper Egypt" is a name, and has no opposite.
        is_proper = found.start() and found[0].istitle() and re.match(" [A-Z]", prose[found.end() :])
        if other and not is_proper and not re.search(rf"(?:and|or) {other}|{other} (?:and|or)", prose):
            first, second = sorted((word, other))
            yield Gap(*found.span(), accepted([word], [other]), f"Write “{first}” or “{second}”.")


def _negated(found: re.Match[str], pool: Pool) -> str:
    """An adjective with or without "un", if the notes use both."""
    word, following = found[0].casefold(), NEXT_WORD.match(found.string, found.end())
    other = word.removeprefix("un") if word.startswith("un") else f"un{word}"
    is_adjective = _NEGATABLE.fullmatch(word) and following and following[1] not in {*STOP_WORDS, "up", "out"}
    return other if is_adjective and pool.style.is_known(other) else ""
