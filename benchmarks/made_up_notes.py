"""Glossaries of any size, in made-up words with a natural spread of frequencies."""

from itertools import accumulate
from random import Random


def glossary(cards: int, seed: int = 1) -> bytes:
    rng = Random(seed)

    def word() -> str:
        return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(2, 4)))

    vocabulary = [word() for _ in range(max(2000, cards))]
    weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))

    def words(count: int) -> str:
        return " ".join(rng.choices(vocabulary, cum_weights=weights, k=count))

    lines = ["A made-up glossary"]
    for _ in range(cards):
        lines.append(f"{word().title()} {word()}")
        lines.append(
            f"A {words(1)} that is used to {words(rng.randint(2, 6))} in the {words(rng.randint(2, 8))}."
        )
    return "\n\n".join(lines).encode()
