"""A category coded by the mean of the target."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import mean, median

from quizzes.calculations.answers import Real
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.feature_engineering.registry import topic
from quizzes.calculations.writing import added, equation, frac, table, text
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    story: str
    feature: str
    categories: tuple[str, ...]
    target: str
    values: range


SETTINGS = (
    Setting("A taxi firm predicts fares.", "Zone", ("Centre", "Harbour", "Suburb"), "Fare (€)", range(8, 46)),
    Setting("A farm predicts its harvest.", "Soil", ("Clay", "Loam", "Sand"), "Yield (t)", range(12, 41)),
    Setting(
        "A hospital predicts how long patients stay.",
        "Ward",
        ("Heart", "Lung", "Stroke"),
        "Stay (days)",
        range(2, 19),
    ),
    Setting("A bakery predicts demand.", "Weather", ("Sun", "Cloud", "Rain"), "Cakes sold", range(20, 71)),
    Setting("A help desk predicts delays.", "Channel", ("Chat", "Phone", "Web"), "Wait (min)", range(3, 31)),
)


@dataclass(frozen=True, slots=True)
class Rows:
    categories: tuple[str, ...]
    targets: tuple[int, ...]
    asked: str
    setting: Setting

    def targets_of(self, category: str) -> list[int]:
        return [
            target for name, target in zip(self.categories, self.targets, strict=True) if name == category
        ]

    @property
    def given(self) -> Json:
        return {"categories": list(self.categories), "targets": list(self.targets), "asked": self.asked}

    def present(self, rng: Random) -> str:
        s = self.setting
        introduction = rng.choice(("These are its training rows", "Its training set is below"))
        rows = table([s.feature, s.target], zip(self.categories, self.targets, strict=True))
        return f"{s.story} {introduction}, with the target in the second column.\n\n{rows}"


def rows(rng: Random, level: Level) -> Rows:
    """The category asked about has two rows of five on easy, three of eight on medium, and more on hard."""
    setting = rng.choice(SETTINGS)
    counts = {"easy": (2, 3, 0), "medium": (3, 3, 2), "hard": rng.choice(((4, 4, 3), (5, 3, 3)))}[level]
    names = rng.sample(setting.categories, len(counts))
    categories = rng.sample(names, sum(counts), counts=counts)
    return Rows(tuple(categories), tuple(rng.choices(setting.values, k=len(categories))), names[0], setting)


@topic.calculation(
    "mean-encoding",
    "Mean encoding",
    draws=rows,
    answer=Real(decimals=2, lowest=1),
    names=["mean encoding", "target encoding", "mean target encoding", "TargetEncoder"],
)
def mean_encoding(data: Rows) -> Solution:
    own = data.targets_of(data.asked)
    n, code = len(data.targets), Fraction(sum(own), len(own))
    return Solution(
        question=f"The feature {data.setting.feature} gets a **mean encoding** (target encoding), fitted on "
        f"all these rows without smoothing. What number replaces “{data.asked}”?",
        value=code,
        steps=[
            f"A category is replaced by the mean target of its own rows. “{data.asked}” has {len(own)}.",
            equation(text("code"), frac(added(*own), len(own)), code),
        ],
        mistakes={
            "That is the mean target of all the rows. Use only this category's.": Fraction(
                sum(data.targets), n
            ),
            "That is the category's share of the rows, which is frequency encoding.": Fraction(len(own), n),
            "That divides the category's total by all the rows, not by its own.": Fraction(sum(own), n),
            "That is the category's total. Divide it by its number of rows.": sum(own),
        },
        droppable_mistakes={
            "That is the median of the category's targets, not their mean.": median(map(Fraction, own)),
            **{
                f"That is the code of “{name}”, not of “{data.asked}”.": mean(
                    map(Fraction, data.targets_of(name))
                )
                for name in dict.fromkeys(data.categories)
                if name != data.asked
            },
        },
    )
