"""Inputs that can be made at any size, by repeating a part."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, product
from random import Random

from lxml import etree

from benchmarks.fuzzing.mutations import PIECE, tree_of
from benchmarks.fuzzing.target import COUNTER, HOLE, Target

# A line or an element costs a parser as much as many characters do.
_LEAST_LINE, _MOST_ELEMENT = 16, 40


@dataclass(frozen=True)
class Repetition:
    frame: str
    opening: str
    # As many of these follow, so that the two nest.
    closing: str = ""

    def text(self, size: int) -> str:
        unit = self.opening + self.closing
        count = size // min(max(len(unit), _LEAST_LINE if "\n" in unit else 1), _MOST_ELEMENT)
        openings = "".join(self.opening.replace(COUNTER, str(number)) for number in range(1, count + 1))
        return self.frame.replace(HOLE, openings + (self.closing and "a") + self.closing * count)

    def __str__(self) -> str:
        before, _, after = self.frame.partition(HOLE)
        closing = f" and {self.closing[:60]!r}" if self.closing else ""
        return f"{self.opening[:100]!r}{closing} repeated in {before[-40:] + HOLE + after[:20]!r}"


def repetitions(target: Target, rng: Random) -> Iterator[Repetition]:
    """Each token and then each pair of tokens in each frame, by turns with parts of the seeds."""
    singles = list(product(target.frames, target.tokens, ["", "\n"]))
    pairs = list(product(target.frames, target.tokens, target.tokens))
    for frame, first, second in chain(rng.sample(singles, len(singles)), rng.sample(pairs, len(pairs))):
        yield Repetition(frame, first + second)
        yield _from_a_seed(target, rng)


def _from_a_seed(target: Target, rng: Random) -> Repetition:
    seed = rng.choice(target.seeds)
    if rng.random() < 0.6 and (root := tree_of(seed)) is not None:
        return _of_an_element(root, rng)
    pieces = seed.splitlines(keepends=True) if rng.random() < 0.25 else PIECE.findall(seed)
    start = rng.randrange(len(pieces))
    end = start + rng.randint(1, 3)
    frame = "".join([*pieces[:start], HOLE, *pieces[start:]])
    first, second = rng.choices(target.tokens, k=2)
    return rng.choice(
        (
            Repetition(frame, "".join(pieces[start:end])),
            Repetition(frame, first + second),
            Repetition(frame, first),
            Repetition(rng.choice(target.frames), first, second),
        )
    )


def _of_an_element(root: etree._Element, rng: Random) -> Repetition:
    element = rng.choice(list(root.iterdescendants(etree.Element)))
    element.tail = HOLE
    frame = etree.tostring(root, encoding="unicode")
    if rng.random() < 0.5:
        # Copies that differ cannot be read as one.
        for each in element.iter(etree.Element):
            for name in {"ident", "identifier"} & set(each.keys()):
                each.set(name, each.get(name) + COUNTER)
            each.text = each.text and each.text.strip() and each.text + COUNTER
    whole = etree.tostring(element, encoding="unicode", with_tail=False)
    opening, mark, closing = whole.rpartition("</")
    return (
        Repetition(frame, opening, mark + closing)
        if mark and rng.random() < 0.3
        else Repetition(frame, whole)
    )
