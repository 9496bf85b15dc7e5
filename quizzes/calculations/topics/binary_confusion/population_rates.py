"""What a model's sensitivity and specificity mean in a population with a given prevalence."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Proportion, round_to
from quizzes.calculations.data.two_classes import SETTINGS, Setting
from quizzes.calculations.early_rounding import Rounder, rounded_early
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.binary_confusion.registry import topic
from quizzes.calculations.topics.binary_confusion.reports import percent
from quizzes.calculations.topics.binary_confusion.working import FP, TP
from quizzes.calculations.writing import added, equation, frac, plain, tex, text, times
from quizzes.kinds.values import Json

# In thousandths.
_PREVALENCES: dict[Level, Sequence[int]] = {
    "easy": (100, 200, 250, 300, 400),
    "medium": range(30, 190, 10),
    "hard": (4, 5, 8, 10, 20, 25, 40, 50),
}


@dataclass(frozen=True, slots=True)
class Population:
    prevalence: Fraction
    sensitivity: Fraction
    specificity: Fraction
    setting: Setting = SETTINGS[0]
    # Whether it is told as "1 in 200" and a false positive rate, which must be converted first.
    indirect: bool = False

    @property
    def true_positives(self) -> Fraction:
        return self.prevalence * self.sensitivity

    @property
    def given(self) -> Json:
        return {
            "prevalence": float(self.prevalence),
            "sensitivity": float(self.sensitivity),
            "specificity": float(self.specificity),
        }

    def present(self, rng: Random) -> str:
        s, found = self.setting, percent(self.sensitivity)
        if self.indirect:
            share = f"1 in every {plain(1 / self.prevalence)} {s.cases} is"
            on_negatives = f"a false positive rate of {percent(1 - self.specificity)}"
            in_words = f"but also gives that label to {percent(1 - self.specificity)}"
        else:
            share = f"{percent(self.prevalence)} of the {s.cases} are"
            on_negatives = f"a specificity of {percent(self.specificity)}"
            in_words = f"and gives the right label to {percent(self.specificity)}"
        rates = rng.choice(
            (
                f"has a sensitivity of {found} and {on_negatives}",
                f"has {on_negatives} and a recall (sensitivity) of {found}",
                f"labels {found} of the {s.cases} that really are {s.positive} as {s.positive}, "
                f"{in_words} of those that are {s.negative}",
            )
        )
        return f"{s.opening} In everyday use, {share} {s.positive}. The {s.model} {rates}."

    def symbols(self) -> str:
        specificity = [f"1 - {tex(1 - self.specificity)}"] if self.indirect else []
        return (
            f"- Prevalence: {equation('p', self.prevalence)}\n"
            f"- Sensitivity: {equation('R', self.sensitivity)}\n"
            f"- Specificity: {equation('S', *specificity, self.specificity)}"
        )


def population(rng: Random, level: Level) -> Population:
    step = 5 if level == "easy" else 1
    return Population(
        Fraction(rng.choice(_PREVALENCES[level]), 1000),
        Fraction(rng.randrange(60, 100, step), 100),
        Fraction(rng.randrange({"easy": 65, "medium": 80, "hard": 88}[level], 100, step), 100),
        rng.choice([setting for setting in SETTINGS if level == "easy" or not setting.common]),
        indirect=level == "hard",
    )


@topic.calculation(
    "ppv-from-prevalence",
    "Positive predictive value from prevalence",
    draws=population,
    answer=Proportion(decimals=2),
    names=["positive predictive value", "false positive paradox"],
    ambiguous_names=["PPV", "prevalence", "base rate", "base rate fallacy", "sensitivity and specificity"],
)
def ppv_from_prevalence(world: Population) -> Solution:
    s, p, r, fpr = world.setting, world.prevalence, world.sensitivity, 1 - world.specificity
    true, false = world.true_positives, fpr * (1 - p)
    # Nobody rounds 0.014 to two places, but many round 0.144.
    roundings = (2, 3, 4) if min(true, false) >= Fraction(1, 25) else (3, 4)

    def working(hits: Rounder, false_alarms: Rounder, alarms: Rounder) -> float:
        return hits(true) / alarms(hits(true) + false_alarms(false))

    return Solution(
        question=f"Of the {s.cases} that it labels as {s.positive}, what share really are? "
        "This is its **positive predictive value**.",
        value=true / (true + false),
        steps=[
            world.symbols(),
            f"Work out the true and the false positives as shares of all {s.cases}.",
            equation(TP, "Rp", times(r, p), tex(true, 5)),
            equation(FP, "(1 - S)(1 - p)", times(fpr, 1 - p), tex(false, 5)),
            equation(
                text("PPV"),
                frac(TP, added(TP, FP)),
                frac(tex(true, 5), tex(true + false, 5)),
                true / (true + false),
            ),
        ],
        mistakes={
            "That is the sensitivity: a share of the actual positives, not of the predicted ones.": r,
            "That ignores the prevalence, as if both classes were equally common.": r / (r + fpr),
        },
        droppable_mistakes={
            "That uses the specificity for the false positives, where 1 minus specificity belongs.": true
            / (true + world.specificity * (1 - p)),
            "That is the true positives' share of all cases, not of the positive predictions.": true,
            "That is the share of positive predictions that are wrong.": false / (true + false),
        },
        also_right=[
            *rounded_early(working, 3, (3, 4)),
            *(
                round_to(true, places) / divisor
                for places in roundings
                for divisor in (
                    round_to(true, places) + round_to(false, places),
                    round_to(true + false, places),
                )
            ),
        ],
    )


@topic.calculation(
    "accuracy-from-rates",
    "Accuracy from sensitivity and specificity",
    draws=population,
    answer=Proportion(decimals=3),
    names=["accuracy paradox"],
    ambiguous_names=["sensitivity and specificity", "sensitivity vs specificity"],
)
def accuracy_from_rates(world: Population) -> Solution:
    p, r, s = world.prevalence, world.sensitivity, world.specificity
    right = (world.true_positives, s * (1 - p))
    return Solution(
        question="What **accuracy** does it have in everyday use?",
        value=sum(right),
        steps=[
            world.symbols(),
            "Accuracy weighs the rate of each class by that class's share of the cases.",
            equation(
                text("accuracy"), "Rp + S(1 - p)", added(times(r, p), times(s, 1 - p)), tex(sum(right), 5)
            ),
        ],
        mistakes={
            "That is the plain mean of the two rates, which ignores the class sizes.": (r + s) / 2,
            "That swaps the weights. Sensitivity goes with the share of positives.": r * (1 - p) + s * p,
            "That is the specificity alone, which leaves out the positive cases.": s,
        },
        droppable_mistakes={"That multiplies the two rates. Accuracy is their weighted mean.": r * s},
        also_right=[sum(round_to(each, places) for each in right) for places in (3, 4)],
    )
