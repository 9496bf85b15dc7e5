"""Simulated students. The chance of a right answer follows the Rasch model."""

from dataclasses import dataclass
from fractions import Fraction
from math import exp
from random import Random

from grading.simulation.plan import TOPICS
from quizzes.kinds import Content
from quizzes.kinds.choice import Choice
from quizzes.kinds.numeric import Numeric

# Enough for the findings that need a hundred responses.
CLASS_SIZE = 120
# What befalls some students, by their place in the class, from this day on.
TURNING_DAY = -25
STOPS = (16, 47, 83)
SLIPS = (8, 29, 64, 101)


@dataclass(frozen=True)
class Learner:
    index: int
    # In logits, by topic.
    ability: dict[str, float]
    mixes_up_precision: bool

    @classmethod
    def drawn(cls, index: int, rng: Random) -> "Learner":
        general = 2.2 if index in SLIPS else rng.gauss(1.9, 1.05)
        ability = {topic: general - hardness + rng.gauss(0, 0.35) for topic, hardness in TOPICS.items()}
        return cls(index, ability, mixes_up_precision=index % 5 < 2)

    def turns_up(self, purpose: str, day: int, rng: Random) -> bool:
        if self.index in STOPS and day > TURNING_DAY:
            return False
        return rng.random() < (0.4 if day > 0 else {"exam": 0.99, "homework": 0.96}.get(purpose, 0.6))

    def answer(self, question: Content, topic: str, difficulty: float, day: int, rng: Random) -> int | str:
        """The index of an option in the question, or the text typed."""
        ability = self.ability[topic] - 3.2 * (self.index in SLIPS and day > TURNING_DAY)
        knows = rng.random() < 1 / (1 + exp(difficulty - ability))
        if isinstance(question, Choice):
            return rng.choice([at for at, option in enumerate(question.options) if option.correct == knows])
        assert isinstance(question, Numeric)
        if self.mixes_up_precision and question.about.calculation == "precision":
            given = question.about.given or {}
            if "fn" in given:
                return question.written(Fraction(given["tp"], given["tp"] + given["fn"]))
        if knows:
            return question.key_text
        if question.mistakes and rng.random() < 0.6:
            return question.written(rng.choice(question.mistakes).value)
        return question.written(question.answer * Fraction(rng.randint(50, 90), 100))
