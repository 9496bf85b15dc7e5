"""How well the notes reader matches a set of labelled notes, and how fast it is."""

import argparse
import json
import random
import re
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz

from quizzes.notes.cards import Card, UnreadableNotes
from quizzes.notes.read import read_notes

FORM_KINDS = {
    "truncated_or_empty_back",
    "needs_missing_figure",
    "needs_missing_context",
    "formula_missing_brackets",
}
# How alike two backs must be, out of 100.
SAME_BACK = 95
Row = dict[str, Any]
Pair = tuple[str, str]


def load(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def place(row: Row) -> tuple[str, int]:
    return row["file"], row["line"]


def report_cards(cards: list[Card], expected: list[Row], defects: list[Row]) -> None:
    wanted = {(*place(row), row["front"], row["back"]) for row in expected}
    files = {row["file"] for row in expected}
    found = {(card.file, card.line, card.front, card.back) for card in cards if card.file in files}
    print(f"cards read exactly: {len(wanted & found)} of {len(wanted)}; other cards: {len(found - wanted)}")

    places = set(map(place, expected))
    faulty = [row for row in defects if row["severity"] == "block" and place(row) in places]
    by_form = {place(row) for row in faulty if row["kind"] in FORM_KINDS}
    sound = places - set(map(place, faulty))
    blocked = {(card.file, card.line) for card in cards if card.blocked}
    print(f"faulty cards blocked: {len(blocked & by_form)} of {len(by_form)}")
    print(f"sound cards blocked: {len(blocked & sound)} of {len(sound)}")


def report_outlines(cards: list[Card], expected: list[Row], defects: list[Row]) -> None:
    def key(file: str, term: str) -> Pair:
        return file, re.sub(r"\(.*?\)|\W", "", term.lower())

    faulty = {place(row) for row in defects if row["severity"] == "block"}
    usable = {key(row["file"], row["term"]) for row in expected if place(row) not in faulty}
    labelled = {key(row["file"], row["term"]) for row in expected}
    files = {row["file"] for row in expected}
    found = [key(card.file, card.front) for card in cards if card.file in files]
    print(f"outline terms found: {len(usable & set(found))} of {len(usable)}")
    print(f"  missed: {sorted(term for _, term in usable - set(found))}")
    print(f"  not labelled: {[term for file, term in found if (file, term) not in labelled]}")


def letters(text: str) -> str:
    """The words of a side alone, since labels write lists, formulas and pictures in their own ways."""
    text = re.sub(r"!\[[^\]]*\]\([^)]*\)|^ *\d+[.)] |^ *```.*", "", text, flags=re.MULTILINE)
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).lower())


def matches(card: Card, sample: Row) -> bool:
    front, back = letters(card.front), letters(card.back)
    return front == letters(sample["front"]) and fuzz.ratio(back, letters(sample["back"])) >= SAME_BACK


def report_files(expected: Path) -> None:
    """Only counts and a few pairs are labelled, so `found` and `junk` are the best case for each count."""
    print("| file | layout | expected | read | found | junk | samples | meets the target |")
    print("|---" * 8 + "|")
    for row in load(expected):
        try:
            notes = read_notes((expected.parent / row["file"]).read_bytes(), row["file"])
        except UnreadableNotes as error:
            print(f"| {row['file']} | refused: {error} | {row['count']} | 0 | 0% | | | no |")
            continue
        count, wanted, samples = len(notes.cards), row["count"], row["samples"]
        found, junk = min(count / wanted, 1), max(count - wanted, 0) / count
        right = sum(any(matches(card, sample) for card in notes.cards) for sample in samples)
        meets = right == len(samples) and (found >= 0.95 and junk <= 0.03 if row["exact"] else found >= 0.85)
        print(
            f"| {row['file']} | {notes.layout} | {'' if row['exact'] else 'about '}{wanted} | {count} "
            f"| {found:.0%} | {junk:.0%} | {right} of {len(samples)} | {'yes' if meets else 'no'} |"
        )


def wrap_back(lines: list[str], at: int) -> None:
    words = lines[at | 1].split(" ")
    if len(words) > 1:
        lines[at | 1 : (at | 1) + 1] = [
            " ".join(words[: len(words) // 2]),
            " ".join(words[len(words) // 2 :]),
        ]


DAMAGE: dict[str, Callable[[list[str], int], object]] = {
    "none": lambda lines, at: None,
    "page number": lambda lines, at: lines.insert(at, "17"),
    "heading": lambda lines, at: lines.insert(at, "Second Half Of Term"),
    "advert": lambda lines, at: lines.insert(at, "Get better marks with our app, free for a month!"),
    "wrapped back": wrap_back,
    "missing line": lambda lines, at: lines.pop(at),
}


def report_strays(name: str, pairs: list[Pair], trials: int) -> None:
    """The damage may cost the card it lands in; any other wrong card that is not blocked is a misread."""
    rng = random.Random(0)
    print(f"{name} ({len(pairs)} cards), {trials} trials: with a silent misread / mean cards lost or blocked")
    clean = read_notes("\n".join(side for pair in pairs for side in pair).encode(), name).cards
    usable = {(card.front, card.back) for card in clean if not card.blocked}
    for sort, damage in DAMAGE.items():
        misreads = lost = 0
        for _ in range(trials):
            lines = [side for pair in pairs for side in pair]
            damage(lines, rng.randrange(len(lines)))
            cards = read_notes("\n".join(lines).encode(), name).cards
            found = {(card.front, card.back) for card in cards if not card.blocked}
            misreads += len(found - set(pairs)) > 1
            lost += len(usable - found)
        print(f"  {sort:<13}{misreads:>3} / {lost / trials:.1f}")


def report_speed(pairs: list[Pair]) -> None:
    for count in (10_000, 100_000):
        data = "\n".join("\n".join(pairs[at % len(pairs)]) for at in range(count)).encode()
        start = time.process_time()
        read_notes(data, "large.txt")
        print(f"{count:,} cards: {time.process_time() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", nargs="*", type=Path)
    parser.add_argument("--cards", type=Path, help="JSONL: file, line, front, back")
    parser.add_argument("--concepts", type=Path, help="JSONL: file, line, term")
    parser.add_argument("--defects", type=Path, help="JSONL: file, line, severity, kind")
    parser.add_argument("--expected", type=Path, help="JSONL beside its files: file, count, exact, samples")
    parser.add_argument("--trials", type=int, default=30, help="damaged copies of each file, for each sort")
    parser.add_argument("--speed", action="store_true")
    options = parser.parse_args()
    if options.expected:
        report_files(options.expected)
        if not options.notes:
            return
    if not (options.notes and options.cards and options.concepts and options.defects):
        parser.error("give --expected, or notes with --cards, --concepts and --defects")

    by_file = {path.name: read_notes(path.read_bytes(), path.name).cards for path in options.notes}
    cards = [card for found in by_file.values() for card in found]
    expected, concepts, defects = load(options.cards), load(options.concepts), load(options.defects)
    report_cards(cards, expected, defects)
    report_outlines(cards, concepts, defects)
    outlines = {row["file"] for row in concepts}
    for name, found in by_file.items():
        if options.trials and name not in outlines:
            report_strays(name, [(card.front, card.back) for card in found], options.trials)
    if options.speed:
        report_speed([(row["front"], row["back"]) for row in expected])


if __name__ == "__main__":
    main()
