"""The actual and predicted labels of a few cases, listed one by one."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from quizzes.calculations.data.two_classes import Setting
from quizzes.calculations.writing import table
from quizzes.kinds.values import Json


def shuffled_pairs(counts: Sequence[Sequence[int]], rng: Random) -> list[tuple[int, int]]:
    """An actual and a predicted class for each case of a matrix whose rows are the actual classes."""
    pairs = [
        (actual, predicted)
        for actual, row in enumerate(counts)
        for predicted, count in enumerate(row)
        for _ in range(count)
    ]
    rng.shuffle(pairs)
    return pairs


def label_table(pairs: Sequence[tuple[int, int]], names: Sequence[str], rng: Random) -> str:
    order = rng.choice((1, -1))
    rows = ([str(place), *(names[label] for label in pair[::order])] for place, pair in enumerate(pairs, 1))
    return table(["No.", *("Actual", "Predicted")[::order]], rows)


@dataclass(frozen=True, slots=True)
class Labels:
    # Actual, then predicted. 1 is the positive class.
    pairs: Sequence[tuple[int, int]]
    setting: Setting
    # Whether they are shown as two rows of 0 and 1, not by name.
    coded: bool

    @property
    def given(self) -> Json:
        actual, predicted = zip(*self.pairs, strict=True)
        return {"actual": list(actual), "predicted": list(predicted)}

    def present(self, rng: Random) -> str:
        s = self.setting
        tried = f"{s.opening} The {s.model} was tried on {len(self.pairs)} {s.cases}."
        if not self.coded:
            return f"{tried}\n\n{label_table(self.pairs, (s.negative, s.positive), rng)}"
        # Two symbols of one width keep the lists aligned.
        lists = [
            f"${symbol} = ({', '.join(map(str, labels))})$"
            for symbol, labels in zip(("y", r"\hat{y}"), zip(*self.pairs, strict=True), strict=True)
        ]
        rng.shuffle(lists)
        key = (
            r"The actual labels $y$ and the predictions $\hat{y}$ are listed in the same order, "
            f"with 1 for {s.positive} and 0 for {s.negative}."
        )
        return "\n\n".join([f"{tried} {key}", *lists])
