"""How often the findings are right, on simulated classes: python -m benchmarks.item_analysis_accuracy"""

import argparse

import numpy as np

from benchmarks.client import report
from benchmarks.simulated_class import Sitting, sit
from grading.statistics.fairness import HARDER_DRAW, draws, harder_variants
from grading.statistics.items import item_statistics
from grading.statistics.rasch import fit_rasch
from grading.statistics.responses import sums

# Students, and questions in each slot's pool. A slot draws 5.
DESIGNS = [(30, 5), (30, 7), (30, 15), (300, 5), (300, 14), (300, 40)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=200, help="of each design")
    seeds = range(1000, 1000 + parser.parse_args().classes)
    for students, pool in DESIGNS:
        print(f"\n{students} students, about {students * 5 // pool} responses a question")
        keys([sit(seed, students, pool, miskeyed=0.08) for seed in seeds])
        sound = [sit(seed, students, pool) for seed in seeds]
        difficulties(sound, [sit(seed, students, pool, untidy=False) for seed in seeds])
        backwards = np.concatenate([item_statistics(each.responses).works_backwards for each in sound])
        report("sound questions said to work backwards", share(backwards))
    for students, pool in (30, 5), (300, 14), (300, 5):
        print(f"\nTrue or false, {students} students, about {students * 5 // pool} responses a question")
        keys([sit(seed, students, pool, miskeyed=0.08, options=2) for seed in seeds])
    print("\nTen variants of each of eight calculations: 70% right, and 30% on one variant")
    for students in 30, 100, 300:
        variants(students, seeds)


def share(flags: np.ndarray) -> str:
    return f"{flags.mean():.1%} ({flags.sum():,} of {len(flags):,})" if len(flags) else "none to count"


def keys(sittings: list[Sitting]) -> None:
    key = np.concatenate([each.key for each in sittings])
    responses = np.concatenate([sums(each.responses.item, size=len(each.key)) for each in sittings])
    better = np.array([-1 if found is None else found for each in sittings for found in each.better_keys()])
    report("wrong keys found, with the right option named", share(better[key != 0] == 0))
    report("the same, with 100 responses or more", share(better[(key != 0) & (responses >= 100)] == 0))
    report("right keys flagged", share(better[key == 0] >= 0))


def difficulties(untidy: list[Sitting], tidy: list[Sitting]) -> None:
    for name, sittings in ("untidy", untidy), ("Rasch", tidy):
        rows, flagged = [], []
        for each in sittings:
            fit = fit_rasch(each.responses)
            rows.append(np.c_[each.difficulty[: len(fit.error)], fit.difficulty, sums(each.responses.item)])
            gap = each.fair_score.mean() - each.fair_score
            flagged.append(gap[draws(each.responses, fit.difficulty, fit.error).is_harder])
        true, measured, responses = np.concatenate(rows).T
        for what, kept in ("all questions", responses > 0), ("100 responses or more", responses >= 100):
            if kept.any():
                r = np.corrcoef(true[kept], measured[kept])[0, 1]
                report(f"difficulty recovered, {name} students, {what}", f"r = {r:.3f}")
        gaps = np.concatenate(flagged)
        report(f"draws called harder that were, {name} students", share(gaps > 0))
        report(f"the same, by at least {HARDER_DRAW / 2:.1%} of the points", share(gaps >= HARDER_DRAW / 2))


def variants(students: int, seeds: range) -> None:
    found, alarms = [], []
    for seed in seeds:
        rng = np.random.default_rng(seed)
        family = np.repeat(np.arange(8), students)
        variant = 10 * family + rng.integers(10, size=len(family))
        credit = rng.random(len(family)) < np.where(variant == 0, 0.3, 0.7)
        flagged = {each.variant for each in harder_variants(credit.astype(float), variant, family)}
        found.append(0 in flagged)
        alarms.append(bool(flagged - {0}))
    report(f"{students // 10} responses a variant: found", share(np.array(found)))
    report("quizzes in which another variant was pointed out", share(np.array(alarms)))


if __name__ == "__main__":
    main()
