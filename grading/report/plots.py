"""Where a plot's marks go, as percentages, so that it fills any width and its text keeps its size."""

from dataclasses import dataclass
from math import ceil, floor

from grading.report.shapes import QuestionReport, Scores
from quizzes.templatetags.display import points

_MOST_DOTS = 400
_STEPS = [factor * 10**power for power in range(7) for factor in (1, 2, 5)]


@dataclass(frozen=True)
class Tick:
    at: str
    label: str


@dataclass(frozen=True)
class Bar:
    x: str
    y: str
    width: str
    height: str
    label: str
    count: int


@dataclass(frozen=True)
class Dot:
    x: str
    y: str
    question: QuestionReport
    is_doubted: bool


@dataclass(frozen=True)
class Plot:
    across: list[Tick]
    up: list[Tick]
    marks: list[Bar] | list[Dot]


def along(share: float) -> str:
    return f"{100 * share:.2f}%"


def histogram(scores: Scores) -> Plot:
    bands = scores["bands"]
    tallest = max(band["count"] for band in bands)
    step = next(step for step in _STEPS if 4 * step >= tallest)
    top, width = step * ceil(tallest / step), 1 / len(bands)
    bars = [
        Bar(
            along((at + 0.06) * width),
            along(1 - band["count"] / top),
            along(0.88 * width),
            along(band["count"] / top),
            f"{points(band['low'])}–{points(min(band['high'] - 0.01, scores['out_of']))}"
            if band["low"] < scores["out_of"]
            else points(band["low"]),
            band["count"],
        )
        for at, band in enumerate(bands)
    ]
    every = next(step for step in _STEPS if 8 * step >= len(bands))
    return Plot(
        [Tick(along((at + 0.5) * width), points(bands[at]["low"])) for at in range(0, len(bands), every)],
        [Tick(along(1 - count / top), str(count)) for count in range(0, top + 1, step)],
        bars,
    )


def question_map(questions: list[QuestionReport], doubted: set[int | None]) -> Plot | None:
    """Discrimination against the share right."""
    placed = [(each, r) for each in questions if (r := each["discrimination"]) is not None]
    if not placed:
        return None
    placed.sort(key=lambda pair: (pair[0]["question"] in doubted, pair[0]["responses"]))
    # In steps of 0.2.
    low = floor(5 * min(-0.01, *(r for _each, r in placed)))
    high = ceil(5 * max(0.6, *(r for _each, r in placed)))
    dots = [
        Dot(
            along(each["difficulty"] or 0),
            along((high - 5 * r) / (high - low)),
            each,
            each["question"] in doubted,
        )
        for each, r in placed[-_MOST_DOTS:]
    ]
    return Plot(
        [Tick(along(share / 4), f"{share / 4:.0%}") for share in range(5)],
        [
            Tick(along((high - step) / (high - low)), f"{step / 5:g}".replace("-", "−"))
            for step in range(low, high + 1)
        ],
        dots,
    )
