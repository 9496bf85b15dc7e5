from random import Random

from grading.draw import Candidate, draw


def test_a_slot_for_any_topic_leaves_a_topics_slot_enough_questions():
    bank = [Candidate(number, f"subject {number}", True) for number in range(6)]
    for seed in range(50):
        drawn = draw({1: 4, 2: 2}, {1: bank, 2: bank[:5]}, {}, Random(seed))
        assert (len(drawn[1]), len(drawn[2])) == (4, 2)


def test_subjects_that_clash_do_not_meet_while_there_is_another_choice():
    bank = [Candidate(number, subject, True) for number, subject in enumerate("abc")]
    draws = {
        frozenset(draw({1: 2}, {1: bank}, {"a": ["b"], "b": ["a"]}, Random(seed))[1]) for seed in range(30)
    }
    assert draws == {frozenset({0, 2}), frozenset({1, 2})}
