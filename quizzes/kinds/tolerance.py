"""The ways in which an instructor can say how near a numeric answer must be."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from quizzes.kinds.number_text import exact, leading_place, parse_key
from quizzes.kinds.values import InvalidQuestion, Json

Rule = Literal["decimals", "significant_figures", "absolute", "relative"]
RULES: tuple[Rule, ...] = get_args(Rule)
MAX_DIGITS = 12


@dataclass(frozen=True, slots=True)
class Tolerance:
    rule: Rule
    # Places or figures; or a distance; or, if relative, a percentage of the key.
    amount: Fraction

    def __post_init__(self) -> None:
        if self.rule in ("decimals", "significant_figures"):
            least = 0 if self.rule == "decimals" else 1
            if self.amount.denominator != 1 or not least <= self.amount <= MAX_DIGITS:
                raise InvalidQuestion(
                    f"The number of digits must be a whole number from {least} to {MAX_DIGITS}."
                )
        elif self.amount < 0:
            raise InvalidQuestion("The tolerance cannot be negative.")
        elif self.rule == "relative" and self.amount >= 100:
            raise InvalidQuestion("A relative tolerance must be less than 100%.")

    def margin(self, key: Fraction) -> Fraction:
        match self.rule:
            case "decimals":
                return Fraction(1, 2 * 10 ** int(self.amount))
            case "significant_figures":
                return Fraction(10) ** (leading_place(key) - int(self.amount) + 1) / 2 if key else Fraction(0)
            case "absolute":
                return self.amount
            case "relative":
                return abs(key) * self.amount / 100

    def to_json(self) -> Json:
        return {"rule": self.rule, "amount": exact(self.amount)}

    @classmethod
    def from_json(cls, data: Json) -> "Tolerance":
        return cls(data["rule"], parse_key(str(data["amount"]), "amount"))
