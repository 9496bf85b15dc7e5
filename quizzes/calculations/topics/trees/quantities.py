"""What a regression ensemble may predict."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, slots=True)
class Quantity:
    meaning: str
    case: str
    typical: range
    spread: int

    def values(self, rng: Random, count: int) -> tuple[int, ...]:
        """Distinct, and near one another."""
        centre = rng.choice(self.typical)
        return tuple(rng.sample(range(centre - self.spread, centre + self.spread + 1), count))


QUANTITIES = (
    Quantity("delivery times in minutes", "order", range(30, 55), 12),
    Quantity("house prices in thousands of euros", "house", range(180, 420), 40),
    Quantity("a household's daily electricity use in kWh", "day", range(16, 30), 8),
    Quantity("apple harvests in tonnes per hectare", "orchard", range(28, 50), 10),
    Quantity("a ferry's passenger numbers", "crossing", range(90, 240), 30),
)
