"""One run of a parser: its CPU time, where that went, and any crash."""

import gc
import signal
import time
import traceback
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

from benchmarks.fuzzing.target import Target

MOST_SECONDS = 1.5
_ROOT = Path(__file__).parents[2]
_PRODUCT = tuple(str(_ROOT / package) for package in ("quizzes", "grading", "quizsite"))


class _TooSlow(BaseException):
    """No parser catches it."""


@dataclass(frozen=True)
class Run:
    seconds: float
    # The product's line that crashed, or else the one that took longest.
    place: str
    crash: str = ""


def watched(target: Target, text: str) -> Run:
    spent: Counter[str] = Counter()
    started = sampled = time.process_time()

    def sample(number: int, frame: FrameType | None) -> None:
        nonlocal sampled
        before, sampled = sampled, time.process_time()
        spent[_place(traceback.walk_stack(frame))] += sampled - before
        if sampled - started > MOST_SECONDS:
            signal.setitimer(signal.ITIMER_PROF, 0)
            raise _TooSlow

    signal.signal(signal.SIGPROF, sample)
    # A collection would be put down to whichever input was being read.
    gc.disable()
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, 0.01, 0.01)
            target.read(text)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            seconds = time.process_time() - started
            gc.enable()
    except (_TooSlow, *target.refusals):
        pass
    except Exception as crash:
        frames = reversed(list(traceback.walk_tb(crash.__traceback__)))
        return Run(seconds, _place(frames), repr(crash)[:200])
    return Run(seconds, max(spent, key=spent.get, default=""))


def _place(innermost_first: Iterable[tuple[FrameType, int]]) -> str:
    for frame, line in innermost_first:
        if frame.f_code.co_filename.startswith(_PRODUCT):
            return f"{Path(frame.f_code.co_filename).relative_to(_ROOT)}:{line}"
    return "outside the product"
