"""QTI gives a program that scores responses. Its key, weights and feedback are found by running it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from lxml.etree import XPath
from lxml.etree import _Element as Element

from quizzes.exchange import building
from quizzes.exchange.bank import Skip
from quizzes.exchange.intake import Intake
from quizzes.kinds import Single
from quizzes.kinds.graded import ANYTHING, Graded, pieces_of, share
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.number_text import exact
from quizzes.kinds.short import Short

# What is given for each of an item's responses.
Responses = Mapping[str, Sequence[str]]
TOO_INVOLVED = "Its marking is too involved to be followed here."
# A run is taken to visit each of the item's elements. A hundred gaps with five options each stay within this.
_MOST_STEPS = 5_000_000
_ELEMENTS = XPath("count(descendant-or-self::*)")
_NO_ANSWER = "\ue003"
_NO_NUMBER = "-987654321987654321987654321"


class Outcome(NamedTuple):
    score: Fraction
    feedback: Sequence[str]


class Probe:
    """Each method makes the question that one response asks, without its stem."""

    def __init__(
        self, intake: Intake, item: Element, run: Callable[[Responses], Outcome], *, is_alone: bool
    ) -> None:
        self.intake, self._run, self._is_alone = intake, run, is_alone
        self._runs_left = _MOST_STEPS // int(cast(float, _ELEMENTS(item)))
        self._blank = run({})
        self._key: dict[str, list[str]] = {}
        # The feedback that has been given to one answer or another.
        self.placed: set[str] = set()
        # What the last response that was looked at is worth.
        self.points = Fraction(1)

    def run(self, responses: Responses) -> Outcome:
        self._runs_left -= 1
        if self._runs_left < 0:
            raise Skip(TOO_INVOLVED)
        return self._run(responses)

    def explanation(self) -> str:
        """The feedback that belongs to no one answer."""
        right, blank = self.run(self._key).feedback, self._blank.feedback
        labelled = [
            *(text for text in right if text in blank),
            *(f"If right: {text}" for text in right if text not in blank and text not in self.placed),
            *(f"If wrong: {text}" for text in blank if text not in right and text not in self.placed),
        ]
        return building.paragraphs(*labelled)

    def knows(self, response: str, key: Sequence[str]) -> None:
        self._key.setdefault(response, []).extend(key)

    def graded(
        self, response: str, answers: Sequence[tuple[str, Graded]], key: Sequence[str] = ()
    ) -> list[Graded]:
        """Takes each answer with a value that stands for it. `key` counts if no value scores alone."""
        building.check_count(answers)
        outcomes = [self.run({response: [value]}) for value, _answer in answers]
        floor = Fraction(0) if self._is_alone else self._blank.score
        scores = [each.score - floor if floor else each.score for each in outcomes]
        if max(scores, default=0) <= 0:
            scores = [Fraction(value in key) for value, _answer in answers]
            if not self._is_alone and any(scores):
                self.intake.note("Each of its gaps now earns a share of the credit.")
        self.points = max(scores, default=Fraction(0))
        if self.points <= 0:
            raise Skip("No answer is marked as right.")
        best = scores.index(self.points)
        self.knows(response, [answers[best][0]])
        common = set(self._blank.feedback)
        if self._is_alone:
            common &= set(outcomes[best].feedback)
        return [
            Graded(
                answer.text,
                score and share(score / self.points),
                self._place(outcome, common),
                answer.tolerance,
            )
            for (_value, answer), score, outcome in zip(answers, scores, outcomes, strict=True)
        ]

    def _place(self, outcome: Outcome, common: set[str]) -> str:
        own = [text for text in outcome.feedback if text not in common]
        self.placed.update(own)
        return building.paragraphs(*own)

    def options(self, response: str, options: Mapping[str, str], key: Sequence[str] = ()) -> list[Graded]:
        return self.graded(response, [(value, Graded(text)) for value, text in options.items()], key)

    def multiple(
        self, response: str, options: Mapping[str, str], key: Sequence[str], most: Fraction | None = None
    ) -> Multiple:
        """`most` is the score beyond which ticks earn nothing."""
        key = [value for value in options if value in key]
        building.check_count(options)
        self.knows(response, key)
        whole = self.run({response: key})
        total = whole.score
        alone = {value: self.run({response: [value]}) for value in options}
        earns = {
            value: alone[value].score if value in key else self.run({response: [*key, value]}).score - total
            for value in options
        }
        adds_up = (
            total > 0
            and all((earns[value] > 0) == (value in key) for value in options)
            and sum(earns[value] for value in key) == total
        )
        if not adds_up and any(0 < alone[value].score < total for value in options):
            self.intake.note("Its rule for partial credit cannot be followed here, so it is all or nothing.")
        full = min(total, most or total)
        answers = [
            Graded(
                text,
                share(earns[value] / full) if adds_up else Fraction(value in key),
                self._place(alone[value], set(self._blank.feedback)),
            )
            for value, text in options.items()
        ]
        return building.multiple(self.intake, "", answers, all_or_nothing=not adds_up)

    def typed(self, response: str, patterns: Sequence[str], key: Sequence[str] = ()) -> Short:
        """Takes the texts that the item mentions, with * as a wildcard."""
        tried = [
            (_NO_ANSWER.join(pieces_of(each)), Graded(each))
            for each in dict.fromkeys(patterns)
            if each.strip()
        ]
        *answers, rest = self.graded(response, [*tried, (_NO_ANSWER, Graded(ANYTHING))], key)
        scores = {value: self.run({response: [value]}).score for value, _answer in tried}
        case_counts = any(
            self.run({response: [other]}).score != score
            for value, score in scores.items()
            for other in {value.swapcase(), value.lower()} - {value}
            if other.lower() == value.lower()
        )
        answers += [rest] if rest.credit > 0 or rest.feedback else []
        return Short("", building.typed(self.intake, answers, case_counts=case_counts, wildcards=True))

    def numeric(self, response: str, ranges: Sequence[Graded], key: Sequence[str] = ()) -> Single:
        ranges = list(dict.fromkeys(ranges))[: building.MAX_ANSWERS + 1]
        tried = [(self._point_of(each, ranges[:at]), each) for at, each in enumerate(ranges)]
        *answers, rest = self.graded(response, [*tried, (_NO_NUMBER, Graded(ANYTHING))], key)
        answers += [rest] if rest.credit > 0 or rest.feedback else []
        return building.numeric(self.intake, "", answers)

    def _point_of(self, band: Graded, earlier: Sequence[Graded]) -> str:
        """A number in the band that no earlier one covers, if there is one."""
        reach = (band.tolerance or Fraction(0)) * Fraction(999, 1000)
        points = (band.value, band.value + reach, band.value - reach)
        return exact(
            next((each for each in points if not any(other.covers(each) for other in earlier)), band.value)
        )

    def is_all_or_nothing(self, parts: Sequence[Responses]) -> bool:
        """For a matching, from each of its right pairs."""
        scores = [share(self.run(part).score - self._blank.score) for part in parts]
        if any(scores) and max(scores) - min(scores) > max(scores) / 50:
            self.intake.note("Its pairs earned different points, and now count equally.")
        return not any(scores) and self.run(self._key).score > 0
