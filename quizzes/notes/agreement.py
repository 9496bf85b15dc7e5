"""Whether two answers to one question say the same, as far as their words show."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from quizzes.notes.verbatim import VERBATIM
from quizzes.notes.words import GENERAL, NEGATIONS, WORD, root, words_in

_MAX_CHARS = 1000
_MAX_TERSE_WORDS = 3
_SAME_WORDING = 0.6
_NUMBER = re.compile(r"(?:(?<![\w)])-)?\d+(?:\.\d+)?")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_FORMULA = re.compile(r"[=+*^×÷<>]|\w / \w|\b\w/\w\b")
# Chinese and Japanese put no spaces between words, so pairs of characters stand in for them.
_UNSPACED_PAIR = re.compile(r"(?=([\u3040-\u30ff\u4e00-\u9fff]{2}))")
_OPPOSITES = tuple(
    frozenset(map(root, pair.split("/")))
    for pair in re.findall(
        r"\S+",
        "increase/decrease rise/fall raise/lower higher/lower high/low more/less most/least larger/smaller "
        "large/small greater/less above/below before/after positive/negative maximum/minimum left/right "
        "true/false gain/loss gain/lose inside/outside first/last fast/slow faster/slower always/never "
        "north/south east/west hot/cold strong/weak absorb/release input/output upper/lower",
    )
)
_DENYING_PREFIXES = ("un", "non", "in", "im", "ir", "dis")


class Agreement(Enum):
    SAME = auto()
    UNRELATED = auto()
    CONTRARY = auto()


@dataclass(frozen=True, slots=True)
class Meaning:
    # Without spaces or a final stop.
    text: str
    words: frozenset[str]
    numbers: frozenset[float]
    is_denial: bool
    # A formula, code or a picture, in which every sign counts.
    is_exact: bool


def meaning_of(back: str, term: str) -> Meaning:
    back = _THOUSANDS.sub("", back[:_MAX_CHARS].strip()).replace("−", "-").replace("n't", " not")
    plain = WORD.findall(back.casefold())
    words = words_in(back) - GENERAL - NEGATIONS - words_in(term) or frozenset(plain)
    return Meaning(
        text="".join(back.split()).rstrip(".").replace("`", "").replace("$", ""),
        words=frozenset(word for word in words if not word.isdigit()).union(_UNSPACED_PAIR.findall(back)),
        numbers=frozenset(map(float, _NUMBER.findall(back))),
        is_denial=not NEGATIONS.isdisjoint(plain),
        is_exact=bool(VERBATIM.fullmatch(back) or (_FORMULA.search(back) and all(len(w) < 4 for w in plain))),
    )


def agreement(one: Meaning, two: Meaning) -> Agreement:
    if one.text == two.text:
        return Agreement.SAME
    if one.is_exact and two.is_exact:
        return Agreement.CONTRARY
    shared = one.words & two.words
    fewer, more = sorted((len(one.words), len(two.words)))
    if len(shared) >= _SAME_WORDING * fewer and _contradict(one, two):
        return Agreement.CONTRARY
    # "North America" and "South America" share a word, and are different answers.
    if more <= _MAX_TERSE_WORDS and len(shared) < fewer:
        return Agreement.UNRELATED
    return Agreement.SAME if shared or one.numbers & two.numbers else Agreement.UNRELATED


def _contradict(one: Meaning, two: Meaning) -> bool:
    """Of two answers in much the same words."""
    first, second = one.words - two.words, two.words - one.words
    return bool(
        (one.numbers - two.numbers and two.numbers - one.numbers)
        or (one.is_denial != two.is_denial and len(first | second) <= 1)
        or any(pair & first and pair & second for pair in _OPPOSITES)
        or any(
            prefix + word in others
            for words, others in ((first, second), (second, first))
            for word in words
            for prefix in _DENYING_PREFIXES
        )
    )
