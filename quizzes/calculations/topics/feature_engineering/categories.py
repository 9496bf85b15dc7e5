"""The categorical features of a table."""

from dataclasses import dataclass
from random import Random

from quizzes.calculations.solution import Level
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    story: str
    # Features whose categories are spelt out: the name, and categories of which the first few are used.
    spelt_out: dict[str, str]
    # Features of which only the number of categories is told: the name, and the most there could be.
    counted: dict[str, int]


SETTINGS = (
    Setting(
        "A dealer predicts the price of used cars.",
        {
            "Fuel": "petrol, diesel, electric, hybrid, gas",
            "Body": "hatchback, saloon, estate, van, coupé, convertible",
            "Colour": "black, white, silver, blue, red, green, yellow",
        },
        {"Make": 35, "Sales region": 16},
    ),
    Setting(
        "An online shop predicts which orders will be returned.",
        {
            "Payment": "card, invoice, voucher, transfer, cash",
            "Device": "phone, laptop, tablet, desktop",
            "Department": "shoes, books, toys, garden, sports, kitchen, music",
        },
        {"Country": 30, "Warehouse": 14},
    ),
    Setting(
        "A farming cooperative predicts the yield of its fields.",
        {
            "Soil": "clay, sand, loam, silt, peat, chalk",
            "Crop": "wheat, barley, maize, oats, rye, beans, potatoes",
            "Watering": "rain, drip, sprinkler, flood",
        },
        {"District": 24, "Seed supplier": 12},
    ),
    Setting(
        "A letting agency predicts monthly rents.",
        {
            "Type": "flat, house, studio, bungalow, loft, cottage",
            "Heating": "gas, electric, oil, heat pump, wood",
            "Parking": "street, garage, driveway, carport",
        },
        {"Neighbourhood": 32, "Nearest station": 20},
    ),
)


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    levels: int
    described: str


@dataclass(frozen=True, slots=True)
class Features:
    categorical: tuple[Feature, ...]
    numeric: int
    story: str

    @property
    def levels(self) -> list[int]:
        return [feature.levels for feature in self.categorical]

    @property
    def given(self) -> Json:
        return {"levels": self.levels, "numeric": self.numeric}

    def present(self, rng: Random) -> str:
        introduction = rng.choice(
            (
                f"Its data has {self.numeric} numeric features and these categorical ones:",
                f"Besides {self.numeric} numeric features, the model uses these categorical ones:",
            )
        )
        lines = "\n".join(f"- {feature.name}: {feature.described}" for feature in self.categorical)
        return f"{self.story} {introduction}\n\n{lines}"


def features(rng: Random, level: Level) -> Features:
    """Two categorical features on easy, three on medium, and four or five on hard."""
    setting = rng.choice(SETTINGS)
    spelt_out, counted = {"easy": (2, 0), "medium": (2, 1), "hard": (rng.randint(2, 3), 2)}[level]
    chosen = []
    for name in rng.sample(list(setting.spelt_out), spelt_out):
        categories = setting.spelt_out[name].split(", ")
        levels = rng.randint(3, len(categories))
        chosen.append(Feature(name, levels, ", ".join(categories[:levels])))
    for name in rng.sample(list(setting.counted), counted):
        levels = rng.randint(6, setting.counted[name])
        chosen.append(Feature(name, levels, f"{levels} categories"))
    return Features(tuple(chosen), rng.randint(2, 9), setting.story)
