"""A labelled data set, known only by its size."""

from dataclasses import dataclass
from random import Random

from quizzes.calculations.writing import equation, tex, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Project:
    owner: str
    aim: str
    cases: str
    # What is said of the rare class, after "are".
    positive: str


PROJECTS = (
    Project("A bank", "detect card fraud", "transactions", "fraudulent"),
    Project("A hospital", "spot fractures", "X-rays", "of broken bones"),
    Project("A mail provider", "filter spam", "emails", "spam"),
    Project("A factory", "find faulty solder joints", "circuit boards", "faulty"),
    Project("A vineyard", "recognise mildew", "leaf photos", "of infected leaves"),
    Project("A hotel chain", "predict cancellations", "bookings", "cancelled"),
    Project("A water company", "detect contamination", "water samples", "contaminated"),
    Project("An airline", "predict delays", "flights", "delayed"),
)
TEST_PERCENTS = (10, 15, 20, 25, 30, 40)
_INTRODUCTIONS = (
    "{p.owner} has {count:,} labelled {p.cases} for a model to {p.aim}.",
    "{p.owner} is building a model to {p.aim}, from a data set of {count:,} {p.cases}.",
    "{p.owner} wants to {p.aim}, and has collected {count:,} labelled {p.cases}.",
)


@dataclass(frozen=True, slots=True)
class Dataset:
    instances: int
    project: Project
    # Set aside before anything else is done.
    test_percent: int = 0

    @property
    def kept(self) -> int:
        return self.instances * (100 - self.test_percent) // 100

    @property
    def given(self) -> Json:
        return {"instances": self.instances, "test_percent": self.test_percent}

    def present(self, rng: Random) -> str:
        words = rng.choice(_INTRODUCTIONS).format(p=self.project, count=self.instances)
        if self.test_percent:
            words += f" It sets {self.test_percent}% of them aside as a test set, and works with the rest."
        return words

    def kept_steps(self) -> list[str]:
        if not self.test_percent:
            return []
        working = equation(times(rf"{100 - self.test_percent}\%", tex(self.instances)), self.kept)
        return [f"Without the test set, {working} {self.project.cases} remain."]

    def test_set_mistake(self, value: int) -> dict[str, int]:
        """`value` is where the whole data set leads."""
        feedback = "That starts from the whole data set. Take the test set out first."
        return {feedback: value} if self.test_percent else {}


def dataset_of(rng: Random, least: int, most: int, *, step: int = 1, with_test_set: bool = False) -> Dataset:
    """Both its size and what is kept of it are multiples of `step`."""
    percent = rng.choice(TEST_PERCENTS) if with_test_set else 0
    while True:
        instances = step * rng.randint(-(-least // step), most // step)
        if instances * percent % (100 * step) == 0:
            return Dataset(instances, rng.choice(PROJECTS), percent)
