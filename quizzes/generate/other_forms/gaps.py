"""The places in a card's points where the rest determines what is left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from quizzes.generate import gate
from quizzes.generate.asks import OPEN
from quizzes.generate.entries import Entry
from quizzes.generate.labels import is_a_name, labelled
from quizzes.generate.other_forms.names import Names, accepted
from quizzes.generate.other_forms.opposites import OPPOSITES
from quizzes.generate.pool import Pool
from quizzes.generate.spelling import is_english, is_rare
from quizzes.generate.statement import shape_of
from quizzes.kinds.typed import Accepted
from quizzes.notes.verbatim import CODE, covered
from quizzes.notes.words import GENERAL, LINKS, STOP_WORDS, WORD, root, roots, words_in

_MAX_TERM_WORDS = 4
# A shorter word is too often meant in its everyday sense.
_MIN_TERM_CHARS = 8
_MIN_RARE_CHARS = 6
_MAX_WORDS_BEFORE = 18
_MIN_CLUES = 4
_MIN_WORDS_LEFT = 2
_MAX_POINTS_WITH_A_GAP = 2
_MIN_ITEMS = 3
_MIN_ITEMS_OF_A_LONG_LIST = 5
_WORD = re.compile(r"(?<![\w/'’-])[^\W\d_][\w-]*(?![\w/'’(-])")
_NUMBER = re.compile(r"(?<![\w.,/=^-])\d+(?:[.,]\d+)*(?![\w/-]|[.,]\d)")
# Too small to be worth asking, or the count of a list that follows.
_OBVIOUS = re.compile(r"[012](?![\d.,%])|\d \w+(?::| \().*,")
_ONE_PER = re.compile(r"\b1(?=(?: \w+)? (?:per|in|for every) )")
_NUMBERING = re.compile(r"\b(?:step|figure|table|page|layer|type|level|[A-Z]\w+) \d|[=+*^]")
# Whatever stands in an aside or among examples could be something else.
_LOOSE = re.compile(
    r"\([^()]*\)|\b(?:such as|e\.g\.|for (?:example|instance)|like|including|especially)\W.*"
    r"|.* are (?:\w+ )?examples$",
    re.I,
)
_IN_A_SERIES = re.compile(r"(?:,| and| or) $")
_SERIES_GOES_ON = re.compile(r", | and | or ")
_BETWEEN_ITEMS = re.compile(r",(?: and| or)? ")
_CLOSED_LIST = re.compile(r"\bthe (?:main|\d|three|four|five|six) ")
_ROUGHLY = re.compile(
    r"(?:\b(?:(?:more|less|fewer) than|up to|about|around|approximately|roughly|nearly|over) |~ ?)$", re.I
)
_PREFIX_BEFORE = re.compile(r"\b(?:hyper|hypo|non|multi|semi|sub|pre|anti|inter|intra|un|re|co) $", re.I)
# Half a sentence, or notes in shorthand.
_NO_SENTENCE = re.compile(r"^(?:(?:whereas|and|or)\b|\()| [<>] |→", re.I)
_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_IDIOM = re.compile(
    r"\b(?:or|no|much|any) (?:more|less)\b|\b(?:more|less) (?:often|of|than (?:\d|on))"
    r"|\b(?:high|low)(?:er)? level|\b(?:and|the) more\b|\b(?:more|less) likely"
    r"|\b(?:large|small) (?:amount|number)"
    r"|\btoo (?:large|small)|\bmaximum\b.*\bminimum\b|\bminimum\b.*\bmaximum\b",
    re.I,
)
_NEGATABLE = re.compile(r"(?!under|uni)[a-z]{5,}(?:ed|ble)")
_NEGATIVE_PREFIX = re.compile(r"^(?:un|i[lmnr]|non-?|dis)(?=\w{5})")
_CODE_NAME = re.compile(r"`[\w:.!-]{3,30}(?:\(\))?`")
_CALLED = re.compile(r"\b([a-z]{3,})\(\)")
_NO_NOUN = re.compile(r"(?:ly|ed|[il]er|[ai]ble|ive|al|ous|ful|less|est|ic|ary?|[ai][zs]e|ate|ify|[ae]nt)$")
_VAGUE_WORDS = words_in(
    "additional individual potential original specific different essential represent "
    "amount number example problem result reason something anything everything another others situation "
    "information purpose people instead because through between without however therefore question "
    "version variety ability aspect approach context process practice collection instance understand "
    "better enough around within during really rather either itself manner matter method system "
    "circumstance abbreviation functionality"
)


@dataclass(frozen=True, slots=True)
class Gap:
    start: int
    end: int
    accepted: Accepted
    # What narrows the gap down to one word, if the sentence does not.
    hint: str = ""


def sure_gaps(points: Sequence[str], entry: Entry, pool: Pool, names: Names) -> Iterator[tuple[int, Gap]]:
    """Each with the index of its point, the most worth asking first."""
    for index in range(min(len(points), _MAX_POINTS_WITH_A_GAP)):
        yield from _sure_gaps_in(index, points, entry, pool, names)


def _sure_gaps_in(
    index: int, points: Sequence[str], entry: Entry, pool: Pool, names: Names
) -> Iterator[tuple[int, Gap]]:
    point, prose = points[index], _prose(points[index])
    # Anyone can tell which of two opposites is the advantage, and either may be one cause among many.
    is_open_to_both = entry.ask == "cause" and not entry.stem.startswith("Why")
    is_open_to_both = is_open_to_both or entry.ask in ("advantage", "drawback")
    yield from ((index, gap) for gap in _code(points[: index + 1], entry))
    for gaps in (
        _labels(point, entry, names),
        _terms(prose, entry, pool, names),
        _numbers(point),
        () if is_open_to_both or (index and _is_about_code(entry)) else _opposites(prose, pool),
    ):
        yield from ((index, gap) for gap in gaps if _is_fair(gap, points[: index + 1], entry))


def hinted_gaps(points: Sequence[str], entry: Entry, pool: Pool, names: Names) -> Iterator[tuple[int, Gap]]:
    """The subject's own terms, wherever they stand. A first letter rules out what else would fit."""
    for index, point in enumerate(points):
        # A gap far down a paragraph has little to do with the question.
        if len(" ".join(points[:index]).split()) > _MAX_WORDS_BEFORE:
            return
        prose = _prose(point)
        gaps = [
            Gap(start, end, accepted([point[start:end], *known.names]))
            for start, end, known in pool.acquaintance.terms_in(prose, entry)
            if known.sort != "field"
            and not words_in(point[start:end]) <= pool.everyday
            # An alias of one word, or with a small word in it, is seldom meant as the term.
            and LINKS.isdisjoint(point[start:end].split())
            and (" " in point[start:end] or point[start:end].casefold().startswith(known.name.casefold()))
        ]
        gaps += (
            Gap(start, end, names.of_phrase(point[start:end]))
            for start, end, term in _mentions(prose, entry, pool, names)
            if _is_worth_asking(prose[start:end], term, entry, pool)
        )
        gaps += (
            Gap(*word.span(), names.of_phrase(word[0]))
            for word in _WORD.finditer(prose)
            if _is_a_keyword(word, pool) and not _is_about_code(entry)
        )
        for gap in gaps:
            missing = point[gap.start : gap.end]
            is_a_term = len(missing) >= _MIN_TERM_CHARS or (
                len(missing) >= _MIN_RARE_CHARS and is_rare(missing)
            )
            if is_a_term and _is_fair(gap, points[: index + 1], entry):
                yield index, replace(gap, hint=_first_letter(missing))
        if index >= _MAX_POINTS_WITH_A_GAP:
            yield from _sure_gaps_in(index, points, entry, pool, names)


def _is_about_code(entry: Entry) -> bool:
    """There the code is what must be known, and the words around it are only the writer's way to put it."""
    return "`" in entry.concept.front or "`" in entry.concept.back


def _first_letter(missing: str) -> str:
    words = len(missing.split())
    what = "word" if words == 1 else f"phrase has {words} words and"
    # "Variety" and "variability" begin alike and fit the same sentences.
    if missing.isalpha():
        what = f"word has {len(missing)} letters and"
    return f"The missing {what} begins with “{missing[0]}”."


def _prose(point: str) -> str:
    return _LOOSE.sub(lambda found: "#" * len(found[0]), covered(point))


def _is_fair(gap: Gap, points: Sequence[str], entry: Entry) -> bool:
    *before, point = points
    left = f"{point[: gap.start]} {point[gap.end :]}"
    rest = " ".join([entry.concept.front, *before, left])
    return (
        covered(point)[gap.start : gap.end] == point[gap.start : gap.end]
        and not point.startswith("(", gap.end)
        and not _PREFIX_BEFORE.search(point, 0, gap.start)
        and not _NO_SENTENCE.search(covered(point))
        and not _is_in_an_open_list(point[gap.start : gap.end], point, entry)
        and len(left.split()) >= _MIN_WORDS_LEFT
        and len(words_in(rest) - GENERAL) >= _MIN_CLUES
        and not any(_gives_away(rest, answer) for answer in gap.accepted.answers)
    )


def _is_in_an_open_list(missing: str, point: str, entry: Entry) -> bool:
    """Nothing in the rest of a list tells which item its writer thought of."""
    items = _BETWEEN_ITEMS.split(point)
    is_open = entry.ask in OPEN - {"input", "output"} and not _CLOSED_LIST.search(entry.stem)
    return is_open and len(items) >= (_MIN_ITEMS if missing in items else _MIN_ITEMS_OF_A_LONG_LIST)


def _gives_away(text: str, answer: str) -> bool:
    """Whether each word of the answer is shown, if only inside another: "thyroid" in "parathyroid"."""
    # A function is often named by the start of a word: `str()` for "string".
    is_abbreviated = answer.casefold().startswith(tuple(_CALLED.findall(text)))
    # "Maturity" tells "immaturity".
    positive = _NEGATIVE_PREFIX.sub("", answer.casefold())
    is_negated = positive != answer.casefold() and positive in WORD.findall(text.casefold())
    return (
        is_abbreviated
        or is_negated
        or all(
            gate.names_itself(text, frozenset({word}))
            or (len(word) >= _MIN_RARE_CHARS and word in text.casefold())
            for word in roots(answer) or (answer,)
        )
    )


def _code(points: Sequence[str], entry: Entry) -> Iterator[Gap]:
    """The one name in code that an answer brings to its question."""
    *before, point = points
    known = " ".join([entry.concept.front, *before])
    new = [found for found in CODE.finditer(point) if found[0].strip("`()") not in known]
    is_asked = entry.stem and len(new) == 1 and len(point.split()) > _MIN_CLUES
    if is_asked and _CODE_NAME.fullmatch(new[0][0]) and _prose(point)[new[0].start()] != "#":
        yield Gap(*new[0].span(), accepted([new[0][0], new[0][0].strip("`").removesuffix("()")]))


def _labels(point: str, entry: Entry, names: Names) -> Iterator[Gap]:
    label, _ = labelled(point)
    if is_a_name(label) and shape_of(label) != "verdict":
        # An open question has many answers, and the label might be any of them.
        yield Gap(0, len(label), names.of_phrase(label), _first_letter(label) if entry.ask in OPEN else "")


def _terms(prose: str, entry: Entry, pool: Pool, names: Names) -> Iterator[Gap]:
    for start, end, term in _mentions(prose, entry, pool, names):
        written, following = prose[start:end], _NEXT_WORD.match(prose, end)
        is_one_word = " " not in written
        subject = pool.subjects[term]
        in_series = _IN_A_SERIES.search(prose[:start]) or _SERIES_GOES_ON.match(prose, end)
        if _is_worth_asking(written, term, entry, pool) and not (
            (is_one_word and len(written) < _MIN_TERM_CHARS and not written.isupper())
            # Before another noun it is only a part of some other name.
            or (is_one_word and following and following[1] not in STOP_WORDS)
            or (in_series and (entry.term or entry.ask in OPEN))
        ):
            # What a thing is a kind of follows from the thing; elsewhere a like term may fit as well.
            is_implied = written.isupper() or subject in pool.subjects[entry].parents
            hint = "" if is_implied else _first_letter(written)
            yield Gap(start, end, names.of_term(term, written=written), hint)


def _is_worth_asking(written: str, term: Entry, entry: Entry, pool: Pool) -> bool:
    subject = pool.subjects[term]
    is_everyday = words_in(written) <= pool.everyday
    is_field = subject.is_field or pool.acquaintance.names_the_field(term)
    return subject is not pool.subjects[entry] and not is_field and not is_everyday


def _mentions(prose: str, entry: Entry, pool: Pool, names: Names) -> Iterator[tuple[int, int, Entry]]:
    """The terms that other cards define, each at its longest."""
    words = list(_WORD.finditer(prose))
    reached = 0
    for place, first in enumerate(words):
        if first.start() < reached or not names.is_in_a_term(first[0]):
            continue
        for last in reversed(words[place : place + _MAX_TERM_WORDS]):
            term = names.defining(prose[first.start() : last.end()])
            if term and pool.files.are_related(entry.file, term.file):
                reached = last.end()
                yield first.start(), reached, term
                break


def _numbers(point: str) -> Iterator[Gap]:
    """Of two numbers, each is often an instance, an end of a rough range or the other in disguise."""
    # "1 in 10" has only one number that matters.
    stated = _ONE_PER.sub(lambda found: "X" * len(found[0]), point)
    numbers = list(_NUMBER.finditer(_prose(stated)))
    is_alone = len(numbers) == len(re.findall(r"\d[\d.,]*", stated)) == 1
    is_exact = is_alone and not _ROUGHLY.search(point, 0, numbers[0].start())
    if is_exact and not _NUMBERING.search(point[1:]) and not _OBVIOUS.match(point, numbers[0].start()):
        yield Gap(*numbers[0].span(), accepted([numbers[0][0], *re.findall(r"\d[\d.,]*%", stated)]))


def _opposites(prose: str, pool: Pool) -> Iterator[Gap]:
    for found in () if _IDIOM.search(prose) else _WORD.finditer(prose):
        word = found[0].casefold()
        other = OPPOSITES.get(word) or _negated(found, pool)
        # "Upper Egypt" is a name, and has no opposite.
        is_proper = found.start() and found[0].istitle() and re.match(" [A-Z]", prose[found.end() :])
        if other and not is_proper and not re.search(rf"(?:and|or) {other}|{other} (?:and|or)", prose):
            first, second = sorted((word, other))
            yield Gap(*found.span(), accepted([word], [other]), f"Write “{first}” or “{second}”.")


def _negated(found: re.Match[str], pool: Pool) -> str:
    """An adjective with or without "un", if the notes use both."""
    word, following = found[0].casefold(), _NEXT_WORD.match(found.string, found.end())
    other = word.removeprefix("un") if word.startswith("un") else f"un{word}"
    is_adjective = _NEGATABLE.fullmatch(word) and following and following[1] not in {*STOP_WORDS, "up", "out"}
    return other if is_adjective and pool.style.is_known(other) else ""


def _is_a_keyword(found: re.Match[str], pool: Pool) -> bool:
    """A noun, known by its ending its phrase, that everyday English seldom uses."""
    word, following = found[0], _NEXT_WORD.match(found.string, found.end())
    before = found.string[: found.start()].split()[-1:]
    return (
        word.isalpha()
        and word[1:].islower()
        and not (following and following[1] == "that" and word.endswith("es"))
        and (not following or following[1] in LINKS or word.endswith(("tion", "sion", "ity")))
        and (word.endswith("ment") or not _NO_NOUN.search(word))
        and not (word.endswith("ing") and following)
        and before != ["to"]
        # The rest of a name gives its last word away.
        and not (word.istitle() and "".join(before).istitle() and before[0].isalpha())
        and (before[0] in LINKS or before[0].casefold() not in STOP_WORDS if before else not following)
        and root(word) not in pool.everyday
        and root(word) not in _VAGUE_WORDS
        and is_rare(word)
        and pool.style.spelling.is_sound(word)
        and is_english(found.string)
    )
