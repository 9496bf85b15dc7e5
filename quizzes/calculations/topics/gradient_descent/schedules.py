"""How many updates training makes, and how its learning rate falls."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Real, round_to
from quizzes.calculations.data.spans import from_span
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.gradient_descent.registry import a_model, topic
from quizzes.calculations.writing import equation, frac, plain, tex, text, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Run:
    instances: int
    batch_size: int
    epochs: int
    held_out_percent: int = 0

    @property
    def trained_on(self) -> int:
        return self.instances * (100 - self.held_out_percent) // 100

    @property
    def given(self) -> Json:
        return {
            name: getattr(self, name) for name in ("instances", "batch_size", "epochs", "held_out_percent")
        }

    def present(self, rng: Random) -> str:
        if self.batch_size == 1:
            method = "stochastic gradient descent, in its pure form without mini-batches"
        elif self.batch_size == self.instances:
            method = "batch (full-batch) gradient descent"
        else:
            method = (
                f"mini-batch gradient descent with a batch size of {self.batch_size}. If an epoch ends with "
                "a smaller batch, that batch is used too"
            )
        data = (
            f"a data set of {self.instances:,} instances, of which {self.held_out_percent}% are held out "
            "for validation"
            if self.held_out_percent
            else f"{self.instances:,} training instances"
        )
        return f"{a_model(rng)} has {data}. It is trained for {self.epochs} epochs by {method}."


def run(rng: Random, level: Level) -> Run:
    """Easy has only full batches, medium a smaller last one, and hard a validation set too."""
    epochs = rng.choice((4, 5, 6, 8, 10, 12, 15, 20, 25, 30))
    if level == "easy":
        instances = rng.randrange(200, 4001, 200)
        return Run(instances, rng.choice((1, instances, 10, 20, 25, 40, 50, 100)), epochs)
    held_out = rng.choice((10, 20, 25, 30)) if level == "hard" else 0
    drawn = Run(rng.randrange(500, 12_001, 100), rng.choice((16, 32, 64, 128)), epochs, held_out)
    if drawn.trained_on % drawn.batch_size == 0:
        raise Degenerate("No smaller batch is left over.")
    return drawn


@topic.calculation(
    "weight-update-count",
    "Number of weight updates",
    draws=run,
    answer=Count(),
    names=["mini-batch gradient descent", "mini-batch", "training epoch"],
    ambiguous_names=["epoch", "batch size"],
)
def weight_update_count(r: Run) -> Solution:
    n, size, epochs = r.trained_on, r.batch_size, r.epochs
    full, left = divmod(n, size)
    batches = full + bool(left)
    kept = equation(times(r.instances, Fraction(n, r.instances)), n)
    each_epoch = (
        f"An epoch has {full:,} full batches of {size} and one of {left}, so {batches:,} in all."
        if left
        else f"An epoch has {equation(frac(n, size), batches)} {'batch' if batches == 1 else 'batches'}."
    )
    return Solution(
        question="How many times are the **weights updated** in all?",
        value=epochs * batches,
        steps=[
            *([f"Training uses {kept} instances."] if r.held_out_percent else []),
            f"The weights are updated once for each batch, and a full batch holds {size:,} of the {n:,} "
            f"instances. {each_epoch}",
            equation(text("updates"), times(epochs, batches), epochs * batches),
        ],
        mistakes={},
        droppable_mistakes={
            "That is one update for each epoch, as in full-batch gradient descent.": epochs,
            "That is the number of updates in a single epoch.": batches,
            "That leaves out the smaller batch at the end of each epoch.": epochs * full,
            "That is one update for each instance, as in stochastic gradient descent.": epochs * n,
            "That trains on the validation instances too.": epochs * math.ceil(r.instances / size),
            "That lets batches run on across epochs. Each epoch ends with a smaller one.": math.ceil(
                epochs * n / size
            ),
        },
    )


@dataclass(frozen=True, slots=True)
class Schedule:
    eta: Fraction
    cut: Fraction
    # The rate is cut after every `period` epochs, and wanted once `completed` epochs are over.
    period: int
    completed: int

    @property
    def given(self) -> Json:
        return {
            "eta": float(self.eta),
            "cut": float(self.cut),
            "period": self.period,
            "completed": self.completed,
        }

    def present(self, rng: Random) -> str:
        period = self.period
        when = "every epoch" if period == 1 else f"epochs {period}, {2 * period}, {3 * period} and so on"
        return (
            f"{a_model(rng, 'neural network')} starts training with a learning rate of {plain(self.eta)}. "
            f"At the end of {when}, its schedule lowers the rate by {plain(100 * self.cut)}% of its "
            "current value."
        )


def schedule(rng: Random, level: Level) -> Schedule:
    """Easy has two cuts and medium up to five. In hard, the cuts must be counted first."""
    eta = from_span(rng, (0.1, 0.8, 0.1) if level == "easy" else (0.1, 0.6, 0.05))
    cut = from_span(rng, (0.1, 0.4, 0.1) if level == "easy" else (0.05, 0.4, 0.05))
    if level != "hard":
        return Schedule(eta, cut, 1, 2 if level == "easy" else rng.randint(3, 5))
    period = rng.choice((5, 10, 20))
    return Schedule(eta, cut, period, period * rng.randint(2, 5) + rng.randint(1, period - 2))


@topic.calculation(
    "learning-rate-decay",
    "Learning rate under a schedule",
    draws=schedule,
    answer=Real(decimals=3, lowest=0.001),
    names=["learning rate decay", "learning rate schedule", "learning rate scheduling"],
    ambiguous_names=["learning schedule", "step decay"],
)
def learning_rate_decay(s: Schedule) -> Solution:
    eta, kept, cuts = s.eta, 1 - s.cut, s.completed // s.period
    stepwise = dict.fromkeys((3, 4), eta)
    for _ in range(cuts):
        stepwise = {places: round_to(rate * kept, places) for places, rate in stepwise.items()}
    when = f"once {cuts} epochs are over" if s.period == 1 else f"during epoch {s.completed + 1}"
    return Solution(
        question=f"What is the **learning rate** {when}?",
        value=eta * kept**cuts,
        steps=[
            f"Each cut leaves {plain(100 * kept)}% of the rate, and the last of the {cuts} cuts comes at "
            f"the end of epoch {cuts * s.period}.",
            equation(r"\eta", times(eta, f"{tex(kept)}^{cuts}"), eta * kept**cuts),
        ],
        mistakes={
            "That takes the same amount off each time. Each cut is a share of the current rate.": eta
            * (1 - s.cut * cuts),
            "That is one cut too few.": eta * kept ** (cuts - 1),
            "That keeps the share that should be removed.": eta * s.cut**cuts,
        },
        droppable_mistakes={"That is one cut too many.": eta * kept ** (cuts + 1)},
        also_right=[*stepwise.values(), *(eta * round_to(kept**cuts, places) for places in (2, 3, 4))],
        ceiling=eta,
    )
