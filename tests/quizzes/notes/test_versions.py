from random import Random

import pytest

from quizzes.notes.versions import match


def test_cards_with_one_front_keep_their_own_backs():
    found = match(
        [("bank", "of a river"), ("bank", "for money")], [("bank", "for money"), ("Bank", "a river's side")]
    )
    assert (found.earlier_of, found.removed) == ({0: 1, 1: 0}, [])


def test_a_shared_short_back_joins_nothing():
    found = match([("Is ice cold?", "yes")], [("Is fire hot?", "yes")])
    assert (found.earlier_of, found.removed) == ({}, [0])


@pytest.mark.parametrize("seed", range(30))
def test_each_earlier_card_is_matched_once_or_removed(seed):
    rng = Random(seed)
    earlier, new = ([(rng.choice("abcd"), rng.choice("abcd") * 20) for _ in range(8)] for _ in range(2))
    found = match(earlier, new)
    assert sorted([*found.earlier_of.values(), *found.removed]) == list(range(8))
    assert match(earlier, earlier).earlier_of == {index: index for index in range(8)}
