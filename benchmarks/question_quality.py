"""Count the multiple-choice questions that notes give, and how far guessing gets on them.

python -m benchmarks.question_quality NOTES... [--synonyms GROUPS.jsonl] [--seed N] [--show N] [--no-library]
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from random import Random

from quizzes.generate.concepts import Concept, Generated
from quizzes.generate.guessers import GUESSERS, guessed
from quizzes.generate.questions import questions as all_questions
from quizzes.kinds.choice import Choice
from quizzes.kinds.values import Source
from quizzes.notes.read import read_notes
from quizzes.notes.terms import aliases_of

Pairs = set[tuple[Source | None, Source | None]]


def concepts_in(paths: Sequence[Path]) -> list[Concept]:
    cards = [card for path in paths for card in read_notes(path.read_bytes(), path.name).cards]
    return [
        Concept(
            number,
            card.front,
            card.back,
            card.topic,
            Source(card.file, card.line),
            aliases_of(card.front, card.back),
        )
        for number, card in enumerate(cards)
        if not card.blocked
    ]


def forbidden_pairs(path: Path) -> tuple[Pairs, Pairs]:
    """Pairs of cards that mean the same, and pairs of which one is a kind of the other.

    A line is {"members": [{"file", "line"}, ...]}, with "relation": "kind_of" for a pair of the second sort.
    """
    groups = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    synonyms: dict[Source, set[Source]] = defaultdict(set)
    for group in groups:
        if "relation" not in group:
            members = [Source(**member) for member in group["members"]]
            for member in members:
                synonyms[member].update(members)
    kinds: Pairs = set()
    for group in groups:
        if "relation" in group:
            narrow, broad = (
                {card, *synonyms[card]} for card in (Source(**each) for each in group["members"])
            )
            kinds.update(product(narrow, broad), product(broad, narrow))
    return {(card, other) for card, others in synonyms.items() for other in others}, kinds


def offers(question: Choice, pairs: Pairs) -> bool:
    return any((question.about.source, each.source) in pairs for each in question.options if not each.correct)


def guesser_scores(questions: Sequence[Choice]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for question in questions:
        key = [option.correct for option in question.options].index(True)
        chances = guessed(question.stem, [option.text for option in question.options], key)
        for name, chance in zip(GUESSERS, chances, strict=True):
            totals[name] += chance
        for position in range(len(question.options)):
            totals[f"position {position + 1}"] += position == key
    return {name: total / len(questions) for name, total in totals.items()}


def show(generated: Generated) -> None:
    print(f"\n{generated.question.stem}")
    for option in generated.question.options:
        print(f"  {'*' if option.correct else '-'} {option.text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", nargs="+", type=Path)
    parser.add_argument(
        "--synonyms", type=Path, help="groups of cards that must not be options for each other"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N questions drawn at random")
    parser.add_argument("--no-library", action="store_true", help="as for a subject with no built-in course")
    arguments = parser.parse_args()

    concepts = concepts_in(arguments.notes)
    started = time.process_time()
    every_kind = all_questions(concepts, Random(arguments.seed), use_library=not arguments.no_library)
    generated = [each for each in every_kind if each.question.kind == "choice"]
    seconds = time.process_time() - started
    questions = [each.question for each in generated]
    subjects = {each.subject for each in generated}
    print(f"{len(questions)} questions on {len(subjects)} subjects in {seconds:.1f} s")
    print(f"{len({each.concept_id for each in generated})} of {len(concepts)} unblocked concepts give one")
    for form, count in Counter(each.form for each in generated).most_common():
        print(f"  {form:20}{count:6}")
    print("Guessers (chance is 25%)")
    for name, score in guesser_scores(questions).items():
        print(f"  {name:20}{score:6.1%}")
    if arguments.synonyms and questions:
        same, kinds = forbidden_pairs(arguments.synonyms)
        print("Questions with a wrong option that is")
        for name, pairs in (("a synonym", same), ("broader or narrower", kinds), ("either", same | kinds)):
            count = sum(offers(question, pairs) for question in questions)
            print(f"  {name:20}{count / len(questions):6.1%} ({count})")
    for each in Random(arguments.seed).sample(generated, min(arguments.show, len(generated))):
        show(each)


if __name__ == "__main__":
    main()
