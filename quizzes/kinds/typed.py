"""Judging a typed word or phrase. What is neither surely right nor surely wrong is left to a person."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from rapidfuzz.distance import OSA

from quizzes.kinds.number_reading import read_number
from quizzes.kinds.values import Doubt, InvalidQuestion, Json, Mark

# In shorter words one letter makes another word too often.
_SHORTEST_WITH_A_TYPO = 5
_LONGEST = 300
_WORDS = re.compile(r"[^\W\d_]+(?:[ '.-]+[^\W\d_]+)*")
_NUMBER = re.compile(r"[-+−]?[\d.,/ ]+%?")
_PUNCTUATION = str.maketrans("‘’ʼ‐‑–—", "'''----")


def comparable(text: str) -> str:
    """Words lose their case, hyphens and a leading article. Symbols and code keep theirs."""
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).split()).strip('`"“”')
    words = plain.rstrip(".!?。").casefold()
    if not _WORDS.fullmatch(
        "".join(each for each in words if not unicodedata.category(each).startswith("M"))
    ):
        return plain
    return re.sub(r"^(the|an?) ", "", " ".join(re.sub(r"[.']", "", words).replace("-", " ").split()))


@dataclass(frozen=True, slots=True)
class Accepted:
    answers: tuple[str, ...]
    # The names of other concepts, which are surely wrong here.
    others: tuple[str, ...] = ()
    # Spelling counts, as for vocabulary.
    exact: bool = False

    def __post_init__(self) -> None:
        if not self.answers or not all(map(comparable, self.answers)):
            raise InvalidQuestion("Give at least one accepted answer, and no empty one.")

    def mark(self, typed: str, gap: int = 0, worth: Fraction = Fraction(1)) -> Mark:
        text = comparable(typed)
        if not text:
            return Mark(Fraction(0))
        if any(_is_same(text, comparable(answer)) for answer in self.answers):
            return Mark(worth)
        if other := next((each for each in self.others if _is_same(text, comparable(each))), None):
            return Mark(Fraction(0), f"“{other}” is something else.")
        if self._is_other_number(text):
            return Mark(Fraction(0))
        near_key, near_other = (_is_typo_of_any(text, each) for each in (self.answers, self.others))
        if near_key and not near_other and not self.exact:
            return Mark(
                worth, f"It is spelt “{self.answers[0]}”." if _is_typo_of_any(text, self.answers[:1]) else ""
            )
        return Mark(Fraction(0), doubts=(Doubt(gap, text, worth),))

    def _is_other_number(self, text: str) -> bool:
        """Only whole numbers: a decimal may be the key, rounded."""
        return text.isdecimal() and all(answer.isdecimal() for answer in self.answers)

    def to_json(self) -> Json:
        return {"answers": list(self.answers), "others": list(self.others), "exact": self.exact}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(tuple(data.get("answers", ())), tuple(data.get("others", ())), data.get("exact", False))


def _is_same(text: str, answer: str) -> bool:
    if _NUMBER.fullmatch(text) and _NUMBER.fullmatch(answer):
        value = read_number(text).value
        return text == answer or (value is not None and value == read_number(answer).value)
    if _WORDS.fullmatch(answer):
        return text.replace(" ", "") == answer.replace(" ", "")
    # "k-means" and "F1 score" are words, though they hold a digit or a single letter.
    if re.search(r"[^\W\d_]{4}", answer) and re.fullmatch(r"[\w '-]+", answer) and "_" not in answer:
        return re.sub(r"[ -]", "", text.rstrip(".").casefold()) == re.sub(r"[ -]", "", answer.casefold())
    return re.sub(r" ?([^\w ]) ?", r"\1", text) == re.sub(r" ?([^\w ]) ?", r"\1", answer)


def _is_typo_of_any(text: str, names: Iterable[str]) -> bool:
    return len(text) <= _LONGEST and any(_is_typo_of(text, comparable(name)) for name in names)


def _is_typo_of(text: str, name: str) -> bool:
    """One slip a word at most, and never in its first letter: "efferent" is not "afferent"."""
    typed, meant = text.split(), name.split()
    return bool(
        _WORDS.fullmatch(name)
        and len(typed) == len(meant)
        and all(
            word == right
            or (
                len(right) >= _SHORTEST_WITH_A_TYPO and word[0] == right[0] and OSA.distance(word, right) <= 1
            )
            for word, right in zip(typed, meant, strict=True)
        )
    )
