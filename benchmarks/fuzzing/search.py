"""The two searches. Each yields once for every input that it tries: a finding, or None."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from benchmarks.fuzzing.mutations import mutated
from benchmarks.fuzzing.repetitions import Repetition, repetitions
from benchmarks.fuzzing.target import Target
from benchmarks.fuzzing.watching import MOST_SECONDS, watched

# Four times the input takes four times as long if time is linear, and sixteen if it is quadratic.
_GROWTH = 7
_NOTICEABLE_SECONDS = 0.015


@dataclass(frozen=True)
class Finding:
    place: str
    what: str
    text: str


def crashes(target: Target, rng: Random) -> Iterator[Finding | None]:
    while True:
        text = mutated(target, rng)
        run = watched(target, text)
        what = run.crash or (run.seconds > MOST_SECONDS and f"stopped, on {len(text):,} characters")
        yield Finding(run.place, what, text) if what else None


def growth(target: Target, rng: Random) -> Iterator[Finding | None]:
    known: set[str] = set()
    for repetition in repetitions(target, rng):
        if finding := _growth_of(target, repetition, known):
            known.add(finding.place)
        yield finding


def _growth_of(target: Target, repetition: Repetition, known: set[str]) -> Finding | None:
    text = repetition.text(target.size)
    run = watched(target, text)
    if run.crash:
        return Finding(run.place, f"{run.crash}: {repetition}", text)
    if run.seconds < _NOTICEABLE_SECONDS or run.place in known:
        return None
    if run.seconds < MOST_SECONDS:
        smaller = watched(target, repetition.text(target.size // 4))
        if run.seconds < _GROWTH * smaller.seconds:
            return None
        # Work that stops growing at some length is no finding, and nor is noise.
        text = repetition.text(target.size * 4)
        larger = watched(target, text)
        if larger.seconds < min(_GROWTH * run.seconds, MOST_SECONDS):
            return None
        return Finding(larger.place, f"{run.seconds:.2f} s, then {larger.seconds:.2f} s: {repetition}", text)
    return Finding(run.place, f"stopped: {repetition}", text)


SEARCHES = {"crashes": crashes, "growth": growth}
