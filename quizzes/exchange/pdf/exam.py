"""What is printed: an exam, its versions, and the questions in each."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from quizzes.kinds import Content
from quizzes.kinds.parts import Parts

PAPER_SIZES = {"a4": "a4", "letter": "us-letter"}
MAX_VERSIONS = 300

# Without vowels or digits a code spells no word, and no spreadsheet takes it for a number or a date.
# Their number is prime, so the last letter of a code tells of any one wrong letter, or two that are swapped.
_CODE_LETTERS = "BDGHJKLMNPRSTVWXZ"


@dataclass(frozen=True, slots=True)
class Item:
    question: Content
    # For each option as printed, its index in `question.shown()`.
    option_order: Sequence[int] = ()
    # For each part.
    points: Decimal = Decimal(1)
    # Of the section that begins here.
    heading: str = ""
    instructions: str = ""

    @property
    def answer_count(self) -> int:
        return len(self.question.parts) if isinstance(self.question, Parts) else 1


@dataclass(frozen=True, slots=True)
class Version:
    code: str
    items: Sequence[Item]

    def numbered(self) -> Iterator[tuple[int, Item]]:
        """As in an attempt, each part of a problem has a number of its own."""
        number = 1
        for item in self.items:
            yield number, item
            number += item.answer_count


@dataclass(frozen=True, slots=True)
class Exam:
    title: str
    versions: Sequence[Version]
    course: str = ""
    instructions: str = ""
    minutes: int | None = None
    allows_expressions: bool = True
    paper: str = "a4"
    # Blank pages are added, so that each version and each answer sheet begins a new leaf.
    two_sided: bool = True


def new_codes(count: int, rng: Random, taken: Collection[str] = ()) -> list[str]:
    """A slip in copying one code never gives another, whose key would mark right answers wrong."""
    base = len(_CODE_LETTERS)
    codes = (
        "".join(_CODE_LETTERS[digit] for digit in (a, b, c, (2 * a + 3 * b + 4 * c) % base))
        for a in range(base)
        for b in range(base)
        for c in range(base)
    )
    return rng.sample([code for code in codes if code not in taken], count)
