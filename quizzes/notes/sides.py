"""How front-like each line is, from general habits and from the habits of the file itself."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import log, sqrt
from operator import mul
from statistics import fmean

from quizzes.notes.shapes import BULLET, ends_sentence, is_question
from quizzes.notes.text import Line

# No line counts for so much that one odd card outweighs the order of its neighbours.
MAX_EVIDENCE = 3.0
_FEW_LINES = 12
_SAMPLE_PAIRS = 500


def usual_evidence(lines: Sequence[Line]) -> list[float]:
    """Fronts tend to be questions or short; backs to be long, and to end as sentences."""
    return [
        1.0
        if is_question(line.text)
        else 2.5
        - log(min(len(line.text), 120) + 2)
        - ends_sentence(line.text)
        - bool(BULLET.match(line.text))
        for line in lines
    ]


def shape(text: str) -> tuple[str, ...]:
    first, last = text[0], text[-1]
    return (
        f"starts {unicodedata.category(first)} {ord(first) >> 8}",
        f"ends {'word' if last.isalnum() else last}",
        f"words {min(text.count(' ') + 1, 16).bit_length()}",
        f"length {min(len(text), 128).bit_length()}",
    )


def traits(line: Line) -> set[str]:
    text = line.text.lower()
    found = {
        *shape(line.text),
        f"first {text[:20].partition(' ')[0]}",
        f"last {text[-1]}",
        f"spacing {line.blanks_before} {line.indent}",
    }
    if len(text) < 25:
        # The spelling of short lines is all that tells two languages apart.
        found.update(text, map("".join, zip(f"^{text}", f"{text}$", strict=True)))
    return found


def learned_evidence(all_traits: Sequence[set[str]], sides: Sequence[int]) -> list[float]:
    """Naive Bayes on lines marked 1 (front), -1 (back) or 0. A line's own mark does not count for it."""
    fronts, backs = (
        Counter(
            chain.from_iterable(
                found for found, side in zip(all_traits, sides, strict=True) if side == wanted
            )
        )
        for wanted in (1, -1)
    )
    seen = set().union(*all_traits)
    weights = {
        side: {
            trait: log((max(fronts[trait] - (side > 0), 0) + 2) / (max(backs[trait] - (side < 0), 0) + 2))
            for trait in seen
        }
        for side in (1, 0, -1)
    }
    evidence = [
        sum(map(weights[side].__getitem__, sorted(found)))
        for found, side in zip(all_traits, sides, strict=True)
    ]
    # Where there is nothing to learn, leaving a line out tilts it against its own mark.
    return evidence if sum(map(mul, evidence, sides)) > 0 else [0.0] * len(evidence)


def differ(pairs: Sequence[tuple[Line, Line]]) -> bool:
    """Whether fronts and backs can be told apart: by their script or case, their length or their spelling."""
    starts = Counter((shape(front.text)[0], shape(back.text)[0]) for front, back in pairs)
    unlike = max((count for (front, back), count in starts.items() if front != back), default=0)
    extra_words = [len(back.text.split()) - len(front.text.split()) for front, back in pairs]
    longer = max(sum(extra >= 2 for extra in extra_words), sum(extra <= -2 for extra in extra_words))
    # Among many pairs, one word more in most backs is no chance either.
    leaning = abs(sum((extra > 0) - (extra < 0) for extra in extra_words))
    if max(unlike, longer) >= 0.7 * len(pairs) or leaning > max(0.5 * len(pairs), 2.5 * sqrt(len(pairs))):
        return True
    all_traits = [traits(line) for pair in pairs[:_SAMPLE_PAIRS] for line in pair]
    evidence = learned_evidence(all_traits, [1, -1] * (len(all_traits) // 2))
    return contrast(evidence) > max(0.4, 1.5 / sqrt(len(evidence)))


def contrast(evidence: Sequence[float]) -> float:
    """The share of the evidence's variance that alternates from line to line, less what chance gives.

    Comparing neighbours needs no alignment, so a wrong guess at one cannot confirm itself.
    """
    centred, variance = _centre(evidence)
    if variance < 1e-9:
        return 0.0
    alternating = -sum(map(mul, centred, centred[1:])) / len(centred) / variance
    return min(max(alternating - 1 / sqrt(len(centred)), 0.0), 0.95)


def log_odds(evidence: Sequence[float]) -> list[float]:
    """The evidence as log-odds of front to back, trusted only as far as it alternates."""
    centred, variance = _centre(evidence)
    share = contrast(evidence)
    scale = 2 * sqrt(share / variance) / (1 - share) if share else 0.0
    if len(evidence) < _FEW_LINES:
        scale = max(scale, 1.5)
    return [max(-MAX_EVIDENCE, min(MAX_EVIDENCE, scale * value)) for value in centred]


def _centre(values: Sequence[float]) -> tuple[list[float], float]:
    mean = fmean(values)
    centred = [value - mean for value in values]
    return centred, sum(map(mul, centred, centred)) / len(centred)
