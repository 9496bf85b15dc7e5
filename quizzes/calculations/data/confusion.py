"""A two-class confusion matrix."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.solution import Level
from quizzes.calculations.writing import plain, table
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    model: str
    task: str
    # These three label the table, and must be short enough for a phone.
    cases: str
    positive: str
    negative: str
    # Whether positives could be the larger class.
    common: bool = False


SETTINGS = (
    Setting("filter", "A mail filter looks for spam.", "emails", "spam", "not spam", common=True),
    Setting(
        "test", "A clinic screens for an infection with a rapid test.", "patients", "infected", "healthy"
    ),
    Setting("model", "A bank's model checks card payments for fraud.", "payments", "fraud", "genuine"),
    Setting("detector", "A factory's detector looks for faults in cast parts.", "parts", "faulty", "sound"),
    Setting("model", "An airline's model predicts delays.", "flights", "late", "on time", common=True),
    Setting("classifier", "A classifier looks for cancer in scans.", "tumours", "malignant", "benign"),
    Setting("model", "A shop's model hunts for fake product reviews.", "reviews", "fake", "real"),
    Setting("sorter", "An optical sorter picks out ripe fruit.", "plums", "ripe", "unripe", common=True),
    Setting("scanner", "A virus scanner checks downloads.", "files", "harmful", "safe"),
    Setting("model", "A weather model forecasts rain a day ahead.", "days", "rainy", "dry", common=True),
)
_COMMON_SETTINGS = tuple(setting for setting in SETTINGS if setting.common)
_INTRODUCTIONS = (
    "The confusion matrix shows how the {model} did on {total:,} {cases}.",
    "The {model} was tried on {total:,} {cases} whose true class is known, with these results.",
    "The table compares the {model}'s predictions with the truth for {total:,} {cases}.",
)


@dataclass(frozen=True, slots=True)
class Confusion:
    tp: int
    fp: int
    fn: int
    tn: int
    setting: Setting = SETTINGS[0]
    shows_totals: bool = False

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.tn + self.fp

    @property
    def total(self) -> int:
        return self.positives + self.negatives

    @property
    def precision(self) -> Fraction:
        return Fraction(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Fraction:
        return Fraction(self.tp, self.positives)

    @property
    def specificity(self) -> Fraction:
        return Fraction(self.tn, self.negatives)

    @property
    def accuracy(self) -> Fraction:
        return self.share(self.tp + self.tn)

    def share(self, count: int) -> Fraction:
        return Fraction(count, self.total)

    @property
    def given(self) -> Json:
        return {"tp": self.tp, "fp": self.fp, "fn": self.fn, "tn": self.tn}

    def present(self, rng: Random) -> str:
        s = self.setting
        introduction = rng.choice(_INTRODUCTIONS).format(model=s.model, total=self.total, cases=s.cases)
        return f"{s.task} {introduction} The positive class is **{s.positive}**.\n\n{self._table(rng)}"

    def _table(self, rng: Random) -> str:
        """Either axis and either class may come first, so that the labels have to be read."""
        classes = [self.setting.positive, self.setting.negative]
        cells = [[self.tp, self.fn], [self.fp, self.tn]]
        down, across = "Actually", "Predicted"
        if rng.random() < 0.5:
            classes, cells = classes[::-1], [row[::-1] for row in cells[::-1]]
        if rng.random() < 0.5:
            down, across, cells = across, down, [list(column) for column in zip(*cells, strict=True)]
        columns = [f"{across} {name}" for name in classes]
        labels = [f"{down} {name}" for name in classes]
        if self.shows_totals:
            cells.append([sum(column) for column in zip(*cells, strict=True)])
            cells = [[*row, sum(row)] for row in cells]
            columns.append("Total")
            labels.append("Total")
        rows = ([label, *map(plain, row)] for label, row in zip(labels, cells, strict=True))
        return table([self.setting.cases.capitalize(), *columns], rows)


def binary_confusion(rng: Random, level: Level) -> Confusion:
    """Easy has at most 100 cases and shows the totals. Hard has thousands, of which few are positive."""
    if level == "easy":
        total = rng.choice((40, 50, 60, 80, 100))
        positives = 5 * rng.randint(2, total * 13 // 100)
    elif level == "medium":
        total = 5 * rng.randint(24, 120)
        positives = round(total * rng.uniform(0.2, 0.65))
    else:
        total = 50 * rng.randint(20, 180)
        positives = round(total * rng.uniform(0.06, 0.3))
    negatives = total - positives
    tp = round(positives * rng.uniform(0.52, 0.93))
    tn = round(negatives * rng.uniform(0.78 if level == "hard" else 0.58, 0.95))
    setting = rng.choice(_COMMON_SETTINGS if positives > negatives else SETTINGS)
    return Confusion(tp, negatives - tn, positives - tp, tn, setting, shows_totals=level == "easy")
