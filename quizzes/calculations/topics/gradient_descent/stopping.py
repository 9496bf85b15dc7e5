"""Stopping training once the loss no longer falls by enough."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from quizzes.calculations.answers import Count
from quizzes.calculations.figures.learning_curves import learning_curves
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.gradient_descent.registry import a_model, topic
from quizzes.calculations.writing import equation, plain, table, tex
from quizzes.kinds.values import Json

_EPOCHS = 10


@dataclass(frozen=True, slots=True)
class Losses:
    """Losses and tolerance are in units of the last decimal place."""

    watched: tuple[int, ...]
    tolerance: int
    decimals: int
    # Where this is set, the watched loss is that of the validation set.
    training: tuple[int, ...] = ()

    def value(self, units: int) -> Fraction:
        return Fraction(units, 10**self.decimals)

    def stop(self, losses: Sequence[int]) -> int | None:
        gains = enumerate((before - after for before, after in pairwise(losses)), start=2)
        return next((epoch for epoch, gain in gains if gain < self.tolerance), None)

    @property
    def given(self) -> Json:
        return {
            "losses": [float(self.value(each)) for each in self.watched],
            "tolerance": float(self.value(self.tolerance)),
        }

    def present(self, rng: Random) -> str:
        recorded = "training and validation loss" if self.training else "loss"
        opening = f"{a_model(rng)} had this {recorded} at the end of each epoch of a trial run."
        if self.decimals == 0:
            return f"{opening}\n\n{learning_curves(self.training, self.watched)}"
        columns = (
            {"Training": self.training, "Validation": self.watched}
            if self.training
            else {"Loss": self.watched}
        )
        rows = (
            [str(epoch), *(f"{float(self.value(each)):.{self.decimals}f}" for each in losses)]
            for epoch, losses in enumerate(zip(*columns.values(), strict=True), start=1)
        )
        return f"{opening}\n\n{table(['Epoch', *columns], rows)}"


def losses(rng: Random, level: Level) -> Losses:
    """Easy lists one loss. Medium draws two curves, and hard lists both with a finer tolerance."""
    tolerance, decimals = {
        "easy": (rng.choice((2, 3, 5)), 2),
        "medium": (rng.choice((2, 3)), 0),
        "hard": (rng.choice((10, 15, 20, 25)), 3),
    }[level]
    stop = rng.randint(4, _EPOCHS - 2)
    early = sorted((rng.randint(tolerance + 1, 4 * tolerance) for _ in range(stop - 2)), reverse=True)
    # The loss creeps down a little further, and on a validation set then turns up.
    gains = [*early, *(rng.randint(1, tolerance - 1) for _ in range(stop, _EPOCHS + 1))]
    if level != "easy":
        rising = rng.randint(1, min(3, _EPOCHS - stop - 1))
        gains[-rising:] = [-rng.randint(1, tolerance) for _ in range(rising)]
    training_gains = [max(gain, 0) + rng.randint(0, tolerance) for gain in gains]
    training_gains[stop - 2] = tolerance + 1
    start = sum(training_gains) + rng.randint(4 * tolerance, 8 * tolerance)
    watched = _falling(start + rng.randint(2 * tolerance, 3 * tolerance), gains)
    if decimals == 0 and watched[0] > 95:
        raise Degenerate("The figure has room for labels of two digits.")
    return Losses(watched, tolerance, decimals, () if level == "easy" else _falling(start, training_gains))


def _falling(start: int, gains: Sequence[int]) -> tuple[int, ...]:
    return tuple(accumulate((-gain for gain in gains), initial=start))


@topic.calculation(
    "tolerance-stop-epoch",
    "Epoch at which training stops",
    draws=losses,
    answer=Count(),
    ambiguous_names=["early stopping", "tolerance", "tol", "stopping criterion", "convergence criterion"],
)
def tolerance_stop_epoch(run: Losses) -> Solution:
    stop, tolerance = run.stop(run.watched), plain(run.value(run.tolerance))
    assert stop is not None
    values = [run.value(each) for each in run.watched]
    loss = "validation loss" if run.training else "loss"
    on_training = run.stop(run.training)
    return Solution(
        question=f"A stopping rule ends training after the first epoch in which the {loss} improves on the "
        f"epoch before by less than the tolerance of {tolerance}. **After which epoch** would it have "
        "ended this run?",
        value=stop,
        steps=[
            f"Work out how far the {loss} falls in each epoch.",
            "\n".join(
                f"- Epoch {epoch}: {equation(f'{tex(before)} - {tex(after)}', before - after)}"
                for epoch, (before, after) in enumerate(pairwise(values[:stop]), start=2)
            ),
            f"Epoch {stop} is the first to gain less than {tolerance}.",
        ],
        mistakes={
            "That is the last epoch that still gained enough. The next one is run too.": stop - 1,
        },
        droppable_mistakes={
            f"That epoch has the lowest {loss}, but the rule stops sooner.": values.index(min(values)) + 1,
            **(
                {"That watches the training loss, not the validation loss.": on_training}
                if on_training
                else {}
            ),
            "That is one epoch late. Training stops as soon as a gain is too small.": stop + 1,
        },
        ceiling=len(values),
    )
