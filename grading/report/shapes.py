"""The report, as both the pages and the API have it. A figure is null where there is too little to go on."""

from typing import Literal, TypedDict

Which = Literal["first", "last", "best"]
Outcome = Literal["option", "typed", "mistake", "right", "partly_right", "wrong", "blank"]
FindingKind = Literal[
    "miskeyed",
    "works_backwards",
    "common_mistake",
    "hard_question",
    "hard_slot",
    "harder_variant",
    "harder_question",
    "harder_draws",
    "unused_option",
]


class Band(TypedDict):
    """Scores from `low` up to `high`, which is not included."""

    low: float
    high: float
    count: int


class Scores(TypedDict):
    out_of: float
    mean: float | None
    median: float | None
    standard_deviation: float | None
    bands: list[Band]


class Chosen(TypedDict):
    """One option, or one sort of answer."""

    outcome: Outcome
    # The option's index in the variant.
    option: int | None
    # Markdown, except for what was typed.
    text: str
    correct: bool
    count: int
    by_third: list[int]


class Figures(TypedDict):
    responses: int
    difficulty: float | None
    discrimination: float | None


class QuestionReport(Figures):
    question: int
    part: int | None
    kind: str
    title: str
    topic: str
    students: int
    variants: int
    rasch_difficulty: float | None
    # How many responses came from the weakest, the middle and the strongest third.
    thirds: list[int]
    answers: list[Chosen]


class SlotReport(Figures):
    slot: int
    kind: str
    topic: str
    questions: int


class HarderDraw(TypedDict):
    attempt: str
    username: str
    name: str
    score: float
    # How many points less an average student would earn on these questions.
    handicap: float


class DrawsReport(TypedDict):
    state: Literal["same", "not_measured", "too_few", "compared"]
    # What an average student would earn on the hardest draw, on the mean one and on the easiest.
    hardest: float | None
    mean: float | None
    easiest: float | None
    harder: list[HarderDraw]


class Action(TypedDict):
    label: str
    url: str
    method: Literal["get", "post"]
    instructors_only: bool


class Finding(TypedDict):
    kind: FindingKind
    question: int | None
    part: int | None
    # For a wrong key of a question with options: the index of the one that is probably right.
    better_key: int | None
    # For a common mistake: how many of those asked made it.
    share: float | None
    subject: str
    headline: str
    detail: str
    action: Action


class Report(TypedDict):
    quiz: int
    attempts: Which
    students: int
    fewest_responses: int
    answers_waiting: int
    answers_waived: int
    scores: Scores
    alpha: float | None
    standard_error: float | None
    findings: list[Finding]
    questions: list[QuestionReport]
    slots: list[SlotReport]
    draws: DrawsReport
