"""Simulated students who sit a quiz that is dealt by the site's own drawing rules."""

from dataclasses import dataclass
from random import Random

import numpy as np

from grading.draw import Candidate, draw
from grading.statistics.miskeys import better_key
from grading.statistics.options import choices
from grading.statistics.responses import Responses

SLOTS, EACH = 4, 5


@dataclass(frozen=True)
class Sitting:
    responses: Responses
    # For each answer.
    slot: np.ndarray
    chosen: np.ndarray
    # For each question. The right option is always 0, and `key` is the one that is marked right.
    key: np.ndarray
    difficulty: np.ndarray
    options: int
    # For each student, the share of the points that an average student would earn on their questions.
    fair_score: np.ndarray

    def better_keys(self) -> list[int | None]:
        size = len(self.key) * self.options
        chose = choices(self.responses, self.responses.item * self.options + self.chosen, size)
        starts = range(0, size, self.options)
        return [
            better_key(chose.of(slice(start, start + self.options)), [key])
            for start, key in zip(starts, self.key, strict=True)
        ]


def sit(
    seed: int, students: int, pool: int, *, miskeyed: float = 0, options: int = 4, untidy: bool = True
) -> Sitting:
    """Each slot draws 5 of its `pool` questions. Some of them share a subject, and some subjects clash.

    `untidy` students break the Rasch model: questions differ in discrimination, those who do not know guess,
    and one question in ten has a trap that takes most of the wrong answers and cannot be guessed past.
    """
    rng, dealer = np.random.default_rng(seed), Random(seed)
    size = SLOTS * pool
    subjects = [f"subject {each - (each % pool == 6)}" for each in range(size)]
    pools = {
        slot: [Candidate(each, subjects[each], True) for each in range(slot * pool, (slot + 1) * pool)]
        for slot in range(SLOTS)
    }
    clashes = {subjects[0]: [subjects[pool]], subjects[pool]: [subjects[0]]}
    dealt = [draw(dict.fromkeys(pools, EACH), pools, clashes, dealer) for _student in range(students)]
    item = np.array([each for paper in dealt for slot in pools for each in paper[slot]])
    student = np.repeat(np.arange(students), SLOTS * EACH)

    ability, difficulty = rng.normal(0, 1, students), rng.normal(-0.4, 1, size)
    has_trap = untidy & (rng.random(size) < 0.1)
    slope = rng.lognormal(0.1, 0.3, size) if untidy else np.ones(size)
    guess = np.where(has_trap, 0, untidy * 0.8 / options)

    def right(of: np.ndarray | float) -> np.ndarray:
        return guess[item] + (1 - guess[item]) / (1 + np.exp(-slope[item] * (of - difficulty[item])))

    appeal = rng.dirichlet(np.full(options - 1, 2), size)
    appeal[has_trap] = 0.2 * appeal[has_trap] + 0.8 * np.eye(options - 1)[0]
    wrong = 1 + (rng.random((len(item), 1)) > appeal.cumsum(axis=1)[item, :-1]).sum(axis=1)
    chosen = np.where(rng.random(len(item)) < right(ability[student]), 0, wrong)
    key = np.where(rng.random(size) < miskeyed, rng.integers(1, options, size), 0)
    responses = Responses(student, item, (chosen == key[item]).astype(float), np.ones(len(item)))
    fair_score = right(0).reshape(students, -1).mean(axis=1)
    return Sitting(responses, item // pool, chosen, key, difficulty, options, fair_score)
