"""A regression model's predictions beside the actual values."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.data.trends import TRENDS, Trend, on_a_line, scattered
from quizzes.calculations.figures.fitted_line import scatter_with_line
from quizzes.calculations.solution import Degenerate, Level
from quizzes.calculations.writing import plain, table
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    task: str
    case: str
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Plotted:
    trend: Trend
    x: tuple[int, ...]


WHOLE = (
    Setting("how many minutes a delivery will take", "Order", 20, 55),
    Setting("students' exam marks, out of 100", "Student", 50, 88),
    Setting("how many loaves a bakery will sell", "Day", 60, 95),
    Setting("patients' systolic blood pressure, in mmHg", "Patient", 112, 150),
    Setting("house prices, in thousands of euros", "House", 210, 250),
)
MEASURED = (
    Setting("the day's highest temperature, in °C", "Day", 17, 22),
    Setting("cars' fuel use, in litres per 100 km", "Car", 5, 10),
    Setting("the wheat harvest, in tonnes per hectare", "Field", 5, 9),
    Setting("patients' haemoglobin, in g/dL", "Patient", 11, 16),
)


@dataclass(frozen=True, slots=True)
class Predictions:
    actual: tuple[Fraction, ...]
    predicted: tuple[Fraction, ...]
    setting: Setting | Plotted

    @property
    def n(self) -> int:
        return len(self.actual)

    @property
    def residuals(self) -> list[Fraction]:
        return [y - guess for y, guess in zip(self.actual, self.predicted, strict=True)]

    @property
    def sse(self) -> Fraction:
        return sum((each**2 for each in self.residuals), Fraction())

    @property
    def mse(self) -> Fraction:
        return self.sse / self.n

    @property
    def mae(self) -> Fraction:
        return sum(map(abs, self.residuals), Fraction()) / self.n

    @property
    def given(self) -> Json:
        return {"actual": list(map(float, self.actual)), "predicted": list(map(float, self.predicted))}

    def present(self, rng: Random) -> str:
        s = self.setting
        if isinstance(s, Plotted):
            heights = (list(map(int, values)) for values in (self.actual, self.predicted))
            return (
                f"A linear model predicts {s.trend.task}. The dots are {self.n} test cases, and the squares "
                "on the line are the model's predictions for them. All values are whole numbers.\n\n"
                + scatter_with_line(s.trend.labels, s.x, *heights)
            )
        columns = rng.sample([("Actual", self.actual), ("Predicted", self.predicted)], 2)
        opening = f"A regression model predicts {s.task}."
        if rng.random() < 0.25:
            lists = "\n".join(f"- {name}: {', '.join(map(plain, values))}" for name, values in columns)
            return f"{opening} Both lists give the same {self.n} test cases, in the same order.\n\n{lists}"
        rows = zip("ABCDEF", *(values for _, values in columns), strict=False)
        source = rng.choice(("It is tried on {} new cases.", "The table shows its {} test cases."))
        return f"{opening} {source.format(self.n)}\n\n{table([s.case, *(name for name, _ in columns)], rows)}"


def predictions(rng: Random, level: Level) -> Predictions:
    """Easy has four small errors, medium five, often in a figure, and hard six with a decimal place."""
    setting: Setting | Plotted
    scale = 10 if level == "hard" else 1
    if level == "medium" and rng.random() < 0.6:
        setting = Plotted(rng.choice(TRENDS), tuple(sorted(rng.sample(range(1, 8), 5))))
        predicted, spread = on_a_line(rng, setting.trend, setting.x), 3
    else:
        setting = rng.choice(MEASURED if level == "hard" else WHOLE)
        count, spread = {"easy": (4, 5), "medium": (5, 9), "hard": (6, 14)}[level]
        predicted = rng.sample(range(setting.low * scale, setting.high * scale), count)
    # A mean as round as the values keeps R² workable by hand.
    actual = scattered(rng, predicted, spread, whole_mean=True)
    residuals = [y - guess for y, guess in zip(actual, predicted, strict=True)]
    if not min(residuals) < 0 < max(residuals):
        raise Degenerate("The errors should have both signs.")
    # In a figure, the dot of an exact prediction would hide its square.
    if residuals.count(0) > (0 if isinstance(setting, Plotted) else 1):
        raise Degenerate("Too many predictions are exact.")
    return Predictions(
        tuple(Fraction(each, scale) for each in actual),
        tuple(Fraction(each, scale) for each in predicted),
        setting,
    )
