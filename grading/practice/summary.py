"""One course on the home page."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from grading.models import Attempt
from grading.practice.progress import Mastery, Mistake, due_count, frequent_mistakes, mastery_by_topic
from grading.practice.reasons import why_empty, why_some_are_held
from grading.practice.services.opening import Practice

TOPICS_SHOWN = 6
MISTAKES_SHOWN = 3
SCORES_SHOWN = 40
# Of the chart, in percent of its width and height: what is left free around the points.
_LEFT, _RIGHT, _TOP, _BOTTOM = 17, 4, 8, 8


@dataclass(frozen=True)
class Point:
    attempt: Attempt
    percent: int
    x: str
    y: str


@dataclass(frozen=True)
class Summary:
    practice: Practice

    @cached_property
    def topics(self) -> list[Mastery]:
        return [] if self.practice.why_paused else mastery_by_topic(self.practice)

    @cached_property
    def due(self) -> int:
        return due_count(self.practice)

    @property
    def unmet(self) -> int:
        return sum(each.unmet for each in self.topics)

    @cached_property
    def why_not(self) -> str:
        """Empty if there is something to practise."""
        if any(each.can_be_drilled for each in self.topics):
            return ""
        held = why_some_are_held(self.practice.limits) if self.topics else ""
        return self.practice.why_paused or held or why_empty(self.practice)

    @cached_property
    def weakest(self) -> list[Mastery]:
        return sorted((each for each in self.topics if each.met), key=lambda each: each.share)[:TOPICS_SHOWN]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return [] if self.practice.why_paused else frequent_mistakes(self.practice, MISTAKES_SHOWN)

    @cached_property
    def scores(self) -> list[Point]:
        """In turn and evenly spaced, since several attempts in an hour would otherwise hide each other."""
        shown = [
            each for each, shows in self.practice.limits.attempts.items() if shows.score and each.max_score
        ]
        shown = sorted(shown, key=lambda each: each.submitted_at or each.started_at)[-SCORES_SHOWN:]
        points = []
        for index, attempt in enumerate(shown):
            share = float((attempt.score or 0) / attempt.max_score)
            x = _LEFT + (100 - _LEFT - _RIGHT) * (index / (len(shown) - 1) if shown[1:] else 0.5)
            y = 100 - _BOTTOM - (100 - _TOP - _BOTTOM) * min(share, 1)
            points.append(Point(attempt, round(100 * share), f"{x:.1f}%", f"{y:.1f}%"))
        return points

    @property
    def steps(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.scores))
