"""Variants a second, and the time to mark an answer, on one core: python -m benchmarks.calculations"""

import statistics
import time
from collections.abc import Iterator
from itertools import islice
from random import Random

from benchmarks.client import report
from quizzes.calculations.built_in import BUILT_IN
from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.own.calculation import OwnCalculation
from quizzes.calculations.own.trial import run_trial

VARIANTS = 200
TYPED = (
    "0.67",
    "0,667",
    "66.7 %",
    "20/(20+10)",
    "P = 2/3 = 0.67",
    "45 classifiers",
    "1/0",
    "9**9**9",
    "no idea",
)
OWN = {
    "title": "Pendulum",
    "variables": "L = 0.20 to 3.00\ng = 9.8, 9.81, 1.62",
    "stem": "A pendulum is {{L}} m long, where g is {{g}}. What is its period?",
    "formula": "2 * pi * sqrt(L / g)",
    "mistakes": "2 * pi * L / g: The root is missing.\nsqrt(L / g): The factor is missing.",
    "within": {"rule": "relative", "amount": "1"},
}


def per_second(variants: Iterator[object]) -> float:
    started = time.process_time()
    return sum(1 for _ in islice(variants, VARIANTS)) / (time.process_time() - started)


def main() -> None:
    for kind in ("numeric", "choice"):
        rates = {name: per_second(each.variants(Random(), kind)) for name, each in CALCULATIONS.items()}
        on_matrix = [
            name for name in rates if "tn" in (CALCULATIONS[name].numeric(Random()).about.given or {})
        ]
        for what, names in (("on a confusion matrix", on_matrix), ("of all", list(rates))):
            slowest = min(names, key=rates.__getitem__)
            median = statistics.median(rates[name] for name in names)
            report(
                f"{kind} variants a second, {what}",
                f"median {median:,.0f}; slowest {rates[slowest]:,.0f} (`{slowest}`)",
            )
    problems = [
        per_second(each.variants(Random())) for name, each in BUILT_IN.items() if name not in CALCULATIONS
    ]
    report("problems a second", f"slowest {min(problems):,.0f}")

    started = time.process_time()
    run_trial(OwnCalculation(OWN), Random())
    report(
        "trying an instructor's calculation on 500 draws", f"{1000 * (time.process_time() - started):.0f} ms"
    )

    question = CALCULATIONS["precision"].numeric(Random())
    times = []
    for typed in TYPED:
        started = time.process_time()
        for _ in range(1000):
            question.mark(question.read(question.shown(), typed))
        times.append(time.process_time() - started)
    report(
        "reading and marking an answer",
        f"median {statistics.median(times):.3f} ms; slowest {max(times):.3f} ms",
    )


if __name__ == "__main__":
    main()
