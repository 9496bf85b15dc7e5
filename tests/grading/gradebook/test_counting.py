from decimal import Decimal

import pytest

from grading.gradebook.counting import counting_scores
from grading.models import Attempt
from quizzes.models import Quiz


@pytest.mark.parametrize(
    ("counts", "score", "index"),
    [("best", "1", 1), ("first", "0", 0), ("last", "0", 2), ("mean", "0.3333", 2)],
)
def test_the_quiz_says_which_attempt_counts(course, student, counts, score, index):
    quiz_id = course.small_quiz(attempts_allowed="")
    Quiz.objects.update(counts=counts)
    paths = []
    for person, text in [(student, "0"), (student, "2/3"), (student, "0"), (course.teacher, "2/3")]:
        sitting = person.start(quiz_id)
        sitting.save(2, text)
        sitting.submit()
        paths.append(sitting.path)
    student.start(quiz_id)
    [counted] = counting_scores(Attempt.objects.all()).values()
    assert (counted.score, counted.max_score) == (Decimal(score), 2)
    assert str(counted.attempt_id) in paths[index]
