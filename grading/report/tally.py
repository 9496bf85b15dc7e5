"""Sorts each question's answers: by option, by what was typed, by named mistake, or only by credit."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from grading.report.packing import LONGEST_READING, MISTAKE
from grading.report.shapes import Chosen, Outcome
from grading.report.sheet import Item, Sheet
from grading.statistics.options import Choices, choices
from grading.statistics.responses import numbered
from quizzes.kinds.number_text import readable

_MOST_TYPED = 5
_WITH_OPTIONS = ("choice", "true_false", "multiple")
_TYPED = ("numeric", "short")
_BY_CREDIT: tuple[Outcome, ...] = ("wrong", "partly_right", "right")
_ORDER = {"option": 0, "right": 1, "partly_right": 2, "mistake": 3, "typed": 3, "wrong": 4, "blank": 5}
_NUMBER = re.compile(r"-?\d+(?:(?:[.,]|\{,\})\d+)*")


class Label(NamedTuple):
    outcome: Outcome
    text: str = ""
    option: int | None = None
    correct: bool = False


@dataclass(frozen=True)
class Tally:
    """Of one item. `answers`, `choices` and `groups` have a row for each label."""

    answers: list[Chosen]
    choices: Choices
    thirds: list[int]
    # The groups of like answers that fall under each label.
    groups: list[list[int]]


class Tallies:
    """Like answers are grouped in NumPy, so that Python meets each distinct one only once."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, responses = sheet, sheet.responses
        is_mistake = np.array([bool(text and text[0] == MISTAKE) for text in sheet.texts])
        is_listed = np.array([_lists_answers(item) for item in sheet.items], bool)
        tells = is_mistake[sheet.said] | is_listed[responses.item]
        level = (responses.credit > 0).astype(int) + (responses.credit >= 1)
        first, self._group = numbered(responses.item, np.where(tells, sheet.said, sheet.said > 0), level)
        self._said, self._level = sheet.said[first].tolist(), level[first].tolist()
        self._starts = np.searchsorted(responses.item[first], np.arange(len(sheet.items) + 1)).tolist()
        self._choices = choices(responses, self._group, len(first))
        self._counts = self._choices.counts.tolist()
        self._made: dict[int, Tally] = {}

    def __getitem__(self, at: int) -> Tally:
        if at not in self._made:
            self._made[at] = self._tally(at)
        return self._made[at]

    def _tally(self, at: int) -> Tally:
        item, groups = self._sheet.items[at], range(self._starts[at], self._starts[at + 1])
        options = item.marking.get("options", ()) if item.kind in _WITH_OPTIONS else ()
        offered = [
            Label("option", each["text"], index, each["correct"]) for index, each in enumerate(options)
        ]
        members: dict[Label, list[int]] = {label: [] for label in offered or [Label("right", correct=True)]}
        for group in groups:
            for label in _labels(item, offered, self._sheet.texts[self._said[group]], self._level[group]):
                members.setdefault(label, []).append(group)
        if item.is_calculation:
            _merge_mistakes(members)
        counts = Counter({label: sum(self._counts[group] for group in its) for label, its in members.items()})
        typed = [label for label, _count in counts.most_common() if label.outcome == "typed"]
        for label in (
            label for place, label in enumerate(typed) if place >= _MOST_TYPED or counts[label] < 2
        ):
            members.setdefault(Label("wrong"), []).extend(members.pop(label))
        labels = sorted(members, key=lambda label: (_ORDER[label.outcome], label.option or 0, -counts[label]))
        pooled = self._choices.pooled([members[label] for label in labels])
        answers = [
            Chosen(
                outcome=label.outcome,
                option=label.option,
                text=_as_typed(label.text, item) if label.outcome == "typed" else label.text,
                correct=label.correct,
                count=sum(by_third),
                by_third=by_third,
            )
            for label, by_third in zip(labels, pooled.by_group.tolist(), strict=True)
        ]
        thirds = self._choices.by_group[groups.start : groups.stop].sum(axis=0).tolist()
        return Tally(answers, pooled, thirds, [members[label] for label in labels])

    def students_who(self, at: int, groups: list[int]) -> int:
        answers = self._sheet.by_item[at]
        return self._sheet.students_among(answers[np.isin(self._group[answers], groups)])


def _merge_mistakes(members: dict[Label, list[int]]) -> None:
    """Feedback that differs only in a variant's own numbers names one mistake."""
    by_wording: dict[str, Label] = {}
    for label in [label for label in members if label.outcome == "mistake"]:
        if (first := by_wording.setdefault(_NUMBER.sub("#", label.text), label)) != label:
            members[first] += members.pop(label)


def _lists_answers(item: Item) -> bool:
    return not item.is_calculation and item.kind in (*_WITH_OPTIONS, *_TYPED)


def _labels(item: Item, offered: list[Label], said: str | None, level: int) -> list[Label]:
    by_credit = Label(_BY_CREDIT[level], correct=level == 2)
    if said is None:
        return [by_credit if level and not offered else Label("blank")]
    if offered and said.startswith(MISTAKE):
        # One draw of a calculation that came into the bank as a fixed question.
        feedback = [option["feedback"] for option in item.marking["options"]]
        return [offered[feedback.index(said[1:])]] if said[1:] in feedback else [by_credit]
    if offered:
        picks = json.loads(said) if item.kind == "multiple" and said.endswith("]") else [said]
        return [offered[int(pick)] for pick in picks if str(pick).isdecimal()]
    if level:
        return [by_credit]
    if said.startswith(MISTAKE):
        return [Label("mistake", said[1:])]
    is_whole = _lists_answers(item) and len(said) < LONGEST_READING
    return [Label("typed", " ".join(said.casefold().split())) if is_whole else by_credit]


def _as_typed(reading: str, item: Item) -> str:
    return readable(Fraction(reading)) if item.kind == "numeric" else reading
