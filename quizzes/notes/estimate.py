"""A file far past the card limit, refused from a few samples before all of it is read."""

from collections.abc import Callable, Sequence

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.layouts import read_layout
from quizzes.notes.limits import MAX_CARDS, check_card_count
from quizzes.notes.text import Line

_SAMPLES = 10
_SAMPLE_LINES = 500
_SAMPLE_PAGES = 2
# With fewer pages, the samples would be much of the file.
_MANY_PAGES = 200

# The text from one index to another, as the lines that a layout reads.
Sampler = Callable[[int, int], Sequence[Line]]


def check_lines(count: int, sample: Sampler, layout: str | None = None) -> None:
    if count > MAX_CARDS:
        _check(count, _SAMPLE_LINES, sample, layout)


def check_pages(count: int, sample: Sampler) -> None:
    if count > _MANY_PAGES:
        _check(count, _SAMPLE_PAGES, sample, None)


def _check(count: int, size: int, sample: Sampler, layout: str | None) -> None:
    """The thinnest sample stands for the whole, so that the estimate errs low."""
    step = count // _SAMPLES
    estimates = []
    for start in range(step // 2, count - size, step):
        try:
            cards = len(read_layout(sample(start, start + size), layout).drafts)
        except UnreadableNotes:
            return
        estimates.append(int(0.9 * cards * count / size))
        if estimates[-1] <= MAX_CARDS:
            return
    check_card_count(min(estimates))
