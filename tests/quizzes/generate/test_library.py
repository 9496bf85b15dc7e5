import pytest

from quizzes import library
from quizzes.generate.concepts import Concept
from quizzes.kinds.values import Source
from quizzes.notes.read import read_notes
from quizzes.notes.terms import aliases_of
from tests.support.choices import choice_questions

CARDS = [card for name, data in library.notes() for card in read_notes(data, name).cards]
CONCEPTS = [
    Concept(
        id_,
        card.front,
        card.back,
        card.topic,
        Source(card.file, card.line),
        aliases_of(card.front, card.back),
    )
    for id_, card in enumerate(CARDS)
]


def test_no_starter_card_is_flagged():
    assert [card.front for card in CARDS if card.flags] == []


@pytest.mark.parametrize("seed", range(3))
def test_every_starter_card_is_asked_both_ways_among_cards_of_its_own_topic(seed):
    generated = choice_questions(CONCEPTS, seed)
    assert len(generated) == 2 * len(CARDS)
    for each in generated:
        assert {CARDS[id_].file for id_ in each.option_concept_ids} == {CARDS[each.concept_id].file}
