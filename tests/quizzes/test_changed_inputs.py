"""A short, seeded run of each of the fuzzer's targets: a changed input gives a result or a clear refusal."""

from contextlib import suppress
from random import Random

import pytest

from benchmarks.fuzzing.mutations import mutated
from benchmarks.fuzzing.targets import TARGETS, documents

TRIES = 60


@pytest.mark.parametrize("name", TARGETS)
def test_a_changed_input_is_read_or_refused(name, monkeypatch):
    monkeypatch.setattr("quizzes.notes.files.isolation.read", documents.read_here)
    target, rng, read = TARGETS[name](), Random(1), 0
    for _ in range(TRIES):
        with suppress(*target.refusals):
            target.read(mutated(target, rng))
            read += 1
    # Otherwise the changes would try little but the first check.
    assert read > TRIES / 10
