"""Models that give several labels at once."""

from dataclasses import dataclass
from random import Random

from quizzes.calculations.answers import Count
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.multiclass.registry import topic
from quizzes.calculations.writing import equation, text
from quizzes.kinds.values import Json

_YES_OR_NO = (
    "A photo app decides for each of {labels} tags whether it applies to a picture.",
    "A film service marks each film with any of {labels} genres.",
    "A model reads a recipe and says for each of {labels} allergens whether it is present.",
    "A music library notes which of {labels} instruments can be heard in a recording.",
)
# Each task with the most values that an output could have.
_GRADED = (
    ("A model rates each of {labels} aspects of a hotel review on a scale of {values} steps.", 10),
    ("A model grades each of {labels} parts of an essay with one of {values} marks.", 20),
    ("A controller sets each of a robot's {labels} joints to one of {values} positions.", 50),
    ("A model reads a code of {labels} characters, each of which is one of {values} symbols.", 36),
    ("A model sets each of {labels} stage lamps to one of {values} levels of brightness.", 50),
)
# The ranges of the number of labels, and of the values that each can take.
_SIZES: dict[Level, tuple[tuple[int, int], tuple[int, int]]] = {
    "easy": ((3, 16), (2, 2)),
    "medium": ((2, 6), (3, 10)),
    "hard": ((2, 5), (11, 50)),
}
# A pocket calculator shows no more digits, so nobody types a larger number.
_LARGEST_TYPED = 10**10


@dataclass(frozen=True, slots=True)
class Outputs:
    labels: int
    values: int

    @property
    def given(self) -> Json:
        return {"labels": self.labels, "values": self.values}

    def present(self, rng: Random) -> str:
        if self.values == 2:
            task = rng.choice(_YES_OR_NO).format(labels=self.labels)
            return f"{task} Any combination is possible, including all of them and none."
        task = rng.choice([task for task, most in _GRADED if self.values <= most])
        return f"{task.format(labels=self.labels, values=self.values)} Any combination is possible."


def outputs(rng: Random, level: Level) -> Outputs:
    labels, values = _SIZES[level]
    return Outputs(rng.randint(*labels), rng.randint(*values))


@topic.calculation(
    "multilabel-output-count",
    "Distinct outputs of a multilabel model",
    draws=outputs,
    answer=Count(),
    names=["multilabel", "multilabel classification", "multioutput classification", "label powerset"],
    ambiguous_names=["multioutput"],
)
def multilabel_output_count(model: Outputs) -> Solution:
    labels, values = model.labels, model.values
    count = values**labels
    slips = {
        "That swaps the base and the power: the number of labels is the power.": labels**values,
        "That treats each label as yes or no, but each has more values.": 2**labels,
        "That has one factor too few. The power is the number of labels.": count // values,
        "That has one factor too many. The power is the number of labels.": count * values,
        "That gives each label one value too many.": (values + 1) ** labels,
    }
    if values == 2:
        slips["That leaves out the output in which no label applies."] = count - 1
        slips["That allows just one label at a time, as in multiclass classification."] = labels
    else:
        slips["That gives each label one value too few."] = (values - 1) ** labels
    return Solution(
        question="Counting each whole combination as one output, how many **different outputs** are there?",
        value=count,
        steps=[
            f"An output is made of {labels} labels. Each takes one of {values} values, whatever the others "
            "take, so the choices multiply.",
            equation(text("outputs"), f"{values}^{{{labels}}}", count),
        ],
        mistakes={"That adds up the choices of the labels. They multiply.": values * labels},
        droppable_mistakes={feedback: slip for feedback, slip in slips.items() if slip < _LARGEST_TYPED},
        ceiling=20 * count,
    )
