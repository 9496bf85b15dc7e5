"""A feature derived from two others."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.feature_engineering.registry import topic
from quizzes.calculations.writing import equation, frac, plain, table, tex, text
from quizzes.kinds.values import Json

_STORIES = (
    "A clinic prepares features for a model of diabetes risk.",
    "A surgical team prepares features for a model of recovery time.",
    "A sleep lab prepares features for a model that screens for apnoea.",
    "A sports scientist prepares features for a model of knee injuries.",
)


@dataclass(frozen=True, slots=True)
class Person:
    kg: Fraction
    cm: int

    @property
    def given(self) -> Json:
        return {"kg": float(self.kg), "cm": self.cm}

    def present(self, rng: Random) -> str:
        story = rng.choice(_STORIES)
        if rng.random() < 0.5:
            return f"{story} One person is {self.cm} cm tall and weighs {plain(self.kg)} kg."
        record = table(["Age", "Mass (kg)", "Height (cm)"], [(rng.randint(19, 78), self.kg, self.cm)])
        return f"{story} This is one person's record.\n\n{record}"


def person(rng: Random, level: Level) -> Person:
    """Easy has a round height, and hard a mass with a decimal."""
    cm = rng.randrange(150, 200, 10) if level == "easy" else rng.randint(151, 197)
    index = Fraction(rng.randint(185, 360), 10)
    return Person(round_to(index * Fraction(cm, 100) ** 2, 1 if level == "hard" else 0), cm)


@topic.calculation(
    "body-mass-index",
    "Body mass index as a derived feature",
    draws=person,
    answer=Real(decimals=1, lowest=10),
    names=["feature engineering", "feature construction"],
    # Biologists speak of derived features too.
    ambiguous_names=["derived feature", "body mass index", "BMI"],
)
def body_mass_index(one: Person) -> Solution:
    metres = Fraction(one.cm, 100)
    index = one.kg / metres**2
    return Solution(
        question="A derived feature is the **body mass index** (BMI): mass in kilograms divided by "
        "the square of height in metres. What is its value for this person?",
        value=index,
        steps=[
            f"The height of {one.cm} cm is {plain(metres)} m.",
            equation(text("BMI"), frac(one.kg, f"{tex(metres)}^2"), frac(one.kg, metres**2), index),
        ],
        mistakes={
            "That divides by the height without squaring it.": one.kg / metres,
            "That doubles the height instead of squaring it.": one.kg / (2 * metres),
            "That leaves the height in centimetres. Convert it to metres first.": one.kg / one.cm**2,
        },
        also_right=[
            *rounded_early(lambda square: one.kg / square(metres**2), 1),
            *rounded_early(lambda quotient: quotient(one.kg / metres) / metres, 1),
        ],
    )
