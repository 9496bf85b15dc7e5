"""What the searches need to know of a parser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

# Where a frame takes its repeated text.
HOLE = "§"
# In a repeated text, this becomes the number of the repeat.
COUNTER = "№"


@dataclass(frozen=True)
class Target:
    read: Callable[[str], object]
    # Its own ways to say no. Any other exception is a crash.
    refusals: tuple[type[Exception], ...]
    # Inputs that it reads without a refusal.
    seeds: Sequence[str]
    tokens: Sequence[str]
    frames: Sequence[str]
    # How many characters of repeated text to try.
    size: int = 8000


def tokens(spaced: str) -> list[str]:
    """From a list with spaces between them, in which ␣ is a space and ⏎ a line break."""
    return [each.replace("␣", " ").replace("⏎", "\n") for each in f"␣ ⏎ \t a 1 {spaced}".split(" ")]
