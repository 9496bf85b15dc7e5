"""Measure how many planted faults the built-in course finds in notes, and how many right cards it blocks.

python -m benchmarks.course_check NOTES... [--defects LABELS.jsonl] [--rounds N]
"""

import argparse
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, groupby
from pathlib import Path
from random import Random
from statistics import mean

from quizzes.generate.meaning import problem
from quizzes.library.check import KIND, with_course_flags
from quizzes.library.kin import confusables
from quizzes.library.recognise import named
from quizzes.notes.cards import Card
from quizzes.notes.read import read_notes

PAIRS = 30
Pair = tuple[Card, Card]


def blocked(cards: Iterable[Card]) -> dict[tuple[str, int], str]:
    """The message for each place. Files are checked one at a time, as uploads are."""
    files = (list(file) for _, file in groupby(cards, key=lambda card: card.file))
    checked = (card for file in files for card in with_course_flags(file))
    return {place(card): flag.message for card in checked for flag in card.flags if flag.kind == KIND}


def place(card: Card) -> tuple[str, int]:
    return card.file, card.line


def confusable_pairs(cards: Sequence[Card]) -> list[Pair]:
    known = {card: concept for card in cards if (concept := named(card.front, ()))}
    return [(a, b) for a, b in combinations(known, 2) if known[b] in confusables(known[a])]


def share_caught(cards: Sequence[Card], pairs: Sequence[Pair], rng: Random) -> float:
    backs: dict[Card, str] = {}
    for a, b in rng.sample(pairs, len(pairs)):
        if len(backs) < 2 * PAIRS and a not in backs and b not in backs:
            backs[a], backs[b] = b.back, a.back
    found = blocked(replace(card, back=backs.get(card, card.back)) for card in cards)
    return mean(place(card) in found for card in backs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", nargs="+", type=Path)
    parser.add_argument(
        "--defects", type=Path, help='lines of {"file", "line", "severity"}; "block" marks a wrong card'
    )
    parser.add_argument("--rounds", type=int, default=10, help=f"draws of {PAIRS} pairs")
    arguments = parser.parse_args()

    cards = [card for path in arguments.notes for card in read_notes(path.read_bytes(), path.name).cards]
    labels = arguments.defects.read_text(encoding="utf-8").splitlines() if arguments.defects else []
    wrong = {(row["file"], row["line"]) for row in map(json.loads, labels) if row["severity"] == "block"}
    right = [card for card in cards if place(card) not in wrong]
    found = blocked(cards)
    print(problem() or "With the language model.")
    for (file, line), message in found.items():
        print(f"{'wrong' if (file, line) in wrong else 'right'} {file}:{line}: {message}")
    mistaken = len(found.keys() - wrong)
    print(f"Right cards blocked: {mistaken} of {len(right)} ({mistaken / len(right):.1%})")
    pairs = confusable_pairs(right)
    for name, is_within in (("within a file", True), ("between files", False)):
        if chosen := [(a, b) for a, b in pairs if (a.file == b.file) == is_within]:
            shares = [share_caught(cards, chosen, Random(seed)) for seed in range(arguments.rounds)]
            print(f"Swaps {name} caught: {mean(shares):.0%} ({min(shares):.0%} to {max(shares):.0%})")


if __name__ == "__main__":
    main()
