from random import Random

from grading.draw import Candidate, draw


def test_a_slot_for_any_topic_leaves_a_topics_slot_enough_questions():
    bank = [Candidate(number, f"subject {number}", True) for number in range(6)]
    for seed in range(50):
        drawn = draw({1: 4, 2: 2}, {1: bank, 2: bank[:5]}, {}, Random(seed))
        assert (len(drawn[1]), len(drawn[2])) == (4, 2)


def test_slots_whose_pools_overlap_in_any_way_are_all_filled_when_they_can_be():
    for seed in range(300):
        rng = Random(seed)
        bank = [Candidate(number, f"subject {number % 5}", True) for number in range(8)]
        shares = {slot: bank[2 * slot : 2 * slot + 2] for slot in range(4)}
        pools = {slot: list({*own, *rng.sample(bank, 2)}) for slot, own in shares.items()}
        drawn = draw(dict.fromkeys(pools, 2), pools, {}, rng)
        assert sorted(variant for held in drawn.values() for variant in held) == list(range(8))
        assert all(bank[variant] in pools[slot] for slot, held in drawn.items() for variant in held)


def test_subjects_that_clash_do_not_meet_while_there_is_another_choice():
    bank = [Candidate(number, subject, True) for number, subject in enumerate("abc")]
    draws = {
        frozenset(draw({1: 2}, {1: bank}, {"a": ["b"], "b": ["a"]}, Random(seed))[1]) for seed in range(30)
    }
    assert draws == {frozenset({0, 2}), frozenset({1, 2})}
