"""Judging a typed word or phrase. What is neither surely right nor surely wrong is left to a person."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from rapidfuzz.distance import OSA

from quizzes.kinds.graded import ANYTHING, Graded, fits, graded_from_json
from quizzes.kinds.number_reading import read_number
from quizzes.kinds.number_text import exact, parse_key
from quizzes.kinds.values import Doubt, InvalidQuestion, Json, Mark, those_set
from quizzes.normal_form import normalised

# In shorter words one letter makes another word too often.
_SHORTEST_WITH_A_TYPO = 5
_LONGEST = 300
_WORDS = re.compile(r"[^\W\d_]+(?:[ '.-]+[^\W\d_]+)*")
_NUMBER = re.compile(r"[-+−]?[\d.,/ ]+%?")
_PUNCTUATION = str.maketrans("‘’ʼ‐‑–—", "'''----")
LETTER_CASES = ("ignored", "counts")


def comparable(text: str) -> str:
    """Words lose their case, hyphens and a leading article. Symbols and code keep theirs."""
    plain = " ".join(normalised("NFKC", text).translate(_PUNCTUATION).split()).strip('`"“”')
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
    # One of LETTER_CASES, or empty if it counts in symbols and code alone.
    # With `exact` too, an answer is compared letter by letter, as other systems do.
    letter_case: str = ""
    # Whether * in an answer stands for any text.
    wildcards: bool = False
    graded: tuple[Graded, ...] = ()
    # Of a gap: what is offered in place of typing, and how much it counts beside the other gaps.
    menu: tuple[str, ...] = ()
    weight: Fraction = Fraction(1)

    def __post_init__(self) -> None:
        if not self.answers or not all(map(comparable, self.answers)):
            raise InvalidQuestion("Give at least one accepted answer, and no empty one.")
        if self.menu and not set(self.answers) <= set(self.menu):
            raise InvalidQuestion(f"The answer must be one of the gap's menu: {', '.join(self.menu)}.")
        if self.weight <= 0:
            raise InvalidQuestion("A gap's weight must be more than 0.")
        for each in self.graded:
            each.check()

    @property
    def rules(self) -> list[Graded]:
        """The first that fits decides. `answers` alone says which earn full credit."""
        listed = {each.text for each in self.graded if each.credit == 1}
        return [
            *(Graded(answer) for answer in self.answers if answer not in listed),
            *(each for each in self.graded if each.credit < 1 or each.text in self.answers),
        ]

    @property
    def is_numeric(self) -> bool:
        return any(each.tolerance is not None for each in self.graded)

    def mark(self, typed: str, gap: int = 0, worth: Fraction = Fraction(1)) -> Mark:
        text = comparable(typed)
        if not text:
            return Mark(Fraction(0))
        if self.letter_case or self.graded or self.wildcards or self.menu:
            if rule := self._rule_for(typed):
                return Mark(worth * rule.credit, rule.feedback)
            if self.letter_case and self.exact:
                return Mark(
                    Fraction(0), doubts=() if self._is_other_number(text) else (Doubt(gap, text, worth),)
                )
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

    def _rule_for(self, typed: str) -> Graded | None:
        """None where the rules leave room for doubt."""
        reading = read_number(typed) if self.is_numeric else None
        rules, counts = self.rules, self.letter_case == "counts"
        for rule in rules:
            if reading and reading.value and rule.covers(Fraction(reading.value)):
                return rule
            is_rest = reading and rule.text == ANYTHING
            if (
                (reading.valid and not reading.choices)
                if reading and is_rest
                else self._fits(typed, rule.text, counts)
            ):
                return rule
        is_wrong = (
            self.menu
            or (reading and reading.valid and not reading.choices)
            or any(
                self._fits(typed, other, counts) for other in self.others if self.exact and self.letter_case
            )
            or (counts and any(self._fits(typed, rule.text, False) for rule in rules))
        )
        return Graded(typed, Fraction(0)) if is_wrong else None

    def _fits(self, typed: str, answer: str, case_counts: bool) -> bool:
        typed, answer = (
            " ".join(normalised("NFC", each if case_counts else each.lower()).translate(_PUNCTUATION).split())
            for each in (typed, answer)
        )
        return fits(typed, answer) if self.wildcards else typed == answer

    def _is_other_number(self, text: str) -> bool:
        """Only whole numbers: a decimal may be the key, rounded."""
        return text.isdecimal() and all(answer.isdecimal() for answer in self.answers)

    def to_json(self) -> Json:
        return {"answers": list(self.answers), "others": list(self.others), "exact": self.exact} | those_set(
            letter_case=self.letter_case,
            wildcards=self.wildcards,
            graded=[each.to_json() for each in self.graded],
            menu=list(self.menu),
            weight=self.weight != 1 and exact(self.weight),
        )

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            tuple(data.get("answers", ())),
            tuple(data.get("others", ())),
            data.get("exact", False),
            data.get("letter_case", ""),
            data.get("wildcards", False),
            graded_from_json(data),
            tuple(data.get("menu", ())),
            parse_key(data.get("weight", "1"), "weight"),
        )


def _is_same(text: str, answer: str) -> bool:
    if _NUMBER.fullmatch(text) and _NUMBER.fullmatch(answer):
        value = read_number(text).value
        return text == answer or (value is not None and value == read_number(answer).value)
    if _WORDS.fullmatch(answer):
        return text.replace(" ", "") == answer.replace(" ", "")
    # "TCP/IP" is words too. Beside a single letter, as in "MB/s", the slash makes a symbol.
    sides = [side.strip() for side in answer.split("/")]
    if len(sides) > 1 and all(len(side) > 1 and _WORDS.fullmatch(side) for side in sides):
        typed, meant = (
            [comparable(side).replace(" ", "") for side in each.split("/")] for each in (text, answer)
        )
        return typed == meant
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
