from random import Random

from grading.draw import Candidate, draw


def test_a_slot_for_any_topic_leaves_a_topics_slot_enough_questions():
    bank = [Candidate(number, f"subject {number}", True) for number in range(6)]
    for seed in range(50):
        drawn = draw({1: 4, 2: 2}, {1: bank, 2: bank[:5]}, Random(seed))
        assert (len(drawn[1]), len(drawn[2])) == (4, 2)
