"""Cards with the flags that only other cards can give them."""

from collections.abc import Sequence
from dataclasses import replace

from quizzes.notes.cards import Card
from quizzes.notes.relations import find_relations, relation_flag
from quizzes.notes.terms import aliases_of


def with_relation_flags(cards: Sequence[Card]) -> list[Card]:
    flagged = list(cards)
    for relation in find_relations(
        [(card.front, card.back, aliases_of(card.front, card.back)) for card in cards]
    ):
        card, other = flagged[relation.index], cards[relation.other]
        flag = relation_flag(relation.kind, other.front, f"{other.file}:{other.line}")
        flagged[relation.index] = replace(card, flags=(*card.flags, flag))
    return flagged
