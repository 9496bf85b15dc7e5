"""A question with another key, or with one more right answer. What it shows stays the same."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from quizzes.kinds import Content, Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.graded import Graded
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.number_reading import read_number
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.parts import Parts
from quizzes.kinds.short import Short
from quizzes.kinds.typed import Accepted, comparable
from quizzes.kinds.values import InvalidQuestion


@dataclass(frozen=True)
class NewKey:
    # Whether the present key stays right too.
    adds: bool
    # The right options, or for matching and ordering the option in each place.
    options: Sequence[int] = ()
    text: str = ""
    # Which gap of a cloze, or which part of a problem.
    place: int = 0
    decimal_mark: str = "."


def can_accept_another(content: Content) -> bool:
    return type(content) in (Choice, Numeric, Short, Cloze, Parts)


def rekeyed(content: Content, key: NewKey) -> Content:
    if key.adds and not can_accept_another(content):
        raise InvalidQuestion(
            "This kind of question has only one key. Correct it, or give everyone the points."
        )
    if not isinstance(content, Parts):
        return _explained(_single(content, key), key)
    parts = list(content.parts)
    part = parts[_place(key, len(parts))]
    # The formula leads to the old key, which would go on earning credit as following from earlier parts.
    follows = part.follows if key.adds else ""
    parts[key.place] = replace(part, question=_numeric(part.question, key), follows=follows)
    return replace(content, parts=tuple(parts))


def _explained(content: Single, key: NewKey) -> Single:
    """An explanation argues for the key that it was written for."""
    return content if key.adds else replace(content, about=replace(content.about, explanation=""))


def _single(content: Single, key: NewKey) -> Single:
    match content:
        case Choice():
            right = set(_picked(key, len(content.options)))
            options = (
                each if (now := index in right or (key.adds and each.correct)) == each.correct
                else replace(each, correct=now, feedback="", weight=None)
                for index, each in enumerate(content.options)
            )  # fmt: skip
            if isinstance(content, Multiple) and right != {
                i for i, each in enumerate(content.options) if each.correct
            }:
                # The weights shared the credit out among the options that were right.
                options = (replace(each, weight=None) for each in options)
            return replace(content, options=tuple(options))
        case Numeric():
            return _numeric(content, key)
        case Short():
            return replace(content, accepted=_accepted(content.accepted, key))
        case Cloze():
            gaps = list(content.gaps)
            gaps[key.place] = _accepted(gaps[_place(key, len(gaps))], key)
            return replace(content, gaps=tuple(gaps))
        case Matching():
            matches = _in_places(content.options, key, len(content.pairs))
            pairs = tuple(zip((prompt for prompt, _ in content.pairs), matches, strict=True))
            extra = tuple(each for each in content.options if each not in matches)
            return replace(content, pairs=pairs, extra=extra)
        case Ordering():
            return replace(content, items=_in_places(content.options, key, len(content.items)))
    raise InvalidQuestion("An essay has no key. Mark it by hand, or give everyone the points.")


def _numeric(question: Numeric, key: NewKey) -> Numeric:
    reading = read_number(key.text, question.quantity, key.decimal_mark)
    if reading.value is None or reading.choices:
        raise InvalidQuestion(reading.message or "Type the right answer.")
    value = Fraction(reading.value) * (100 if reading.is_percentage and question.asks_for_percentage else 1)
    mistakes = tuple(each for each in question.mistakes if not question.is_near(value, each.value))
    if key.adds:
        return replace(question, also_right=(*question.also_right, value), mistakes=mistakes)
    about = replace(question.about, explanation="")
    # Credit for other numbers was given for being near the old key.
    graded = tuple(each for each in question.graded if not each.credit)
    return replace(
        question,
        answer=value,
        also_right=(),
        mistakes=mistakes,
        about=about,
        graded=graded,
        feedback_if_right="",
    )


def _accepted(accepted: Accepted, key: NewKey) -> Accepted:
    texts = tuple(line.strip() for line in key.text.splitlines() if line.strip())
    if not texts:
        raise InvalidQuestion("Type the right answer.")
    now_right = set(map(comparable, texts))
    if accepted.is_numeric:
        accepted = _with_numbers(accepted, texts)
    others = tuple(each for each in accepted.others if comparable(each) not in now_right)
    if key.adds:
        return replace(accepted, answers=tuple(dict.fromkeys(accepted.answers + texts)), others=others)
    now_wrong = tuple(each for each in accepted.answers if comparable(each) not in now_right)
    graded = tuple(each for each in accepted.graded if not each.credit or each.text in texts)
    return replace(accepted, answers=texts, others=others + now_wrong, graded=graded)


def _with_numbers(gap: Accepted, texts: Sequence[str]) -> Accepted:
    """A numeric gap's new answers get the tolerance of its present one."""
    tolerance = next((each.tolerance for each in gap.rules if each.credit == 1), None) or Fraction(0)
    return replace(gap, graded=(*(Graded(text, tolerance=tolerance) for text in texts), *gap.graded))


def _picked(key: NewKey, count: int) -> Sequence[int]:
    if not key.options or not all(0 <= index < count for index in key.options):
        raise InvalidQuestion("Choose the right option.")
    return key.options


def _in_places(options: Sequence[str], key: NewKey, places: int) -> tuple[str, ...]:
    if len(key.options) != places:
        raise InvalidQuestion("Choose an option for each place.")
    return tuple(options[index] for index in _picked(key, len(options)))


def _place(key: NewKey, count: int) -> int:
    if not 0 <= key.place < count:
        raise InvalidQuestion("The question has no such gap or part.")
    return key.place
