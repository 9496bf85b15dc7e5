"""A whole class's attempts at once: drawn, read and marked by the site's own code, but without HTTP."""

from dataclasses import asdict
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from grading.models import Answer, Attempt, Mode
from grading.services.drawing import draw_answers
from grading.services.scoring import score_attempt
from quizsite.accounts.models import User
from quizzes.answers import read_answer
from quizzes.models import Membership, Quiz, Role, Variant


@transaction.atomic
def sit_class(quiz_id, students, answer, *, number=1):
    """`students` are numbers. `answer(student, marking, variant)` gives a value, with options unshuffled."""
    quiz, rng, now = Quiz.objects.get(pk=quiz_id), Random(number), timezone.now() - timedelta(minutes=5)
    variants = Variant.objects.filter(slots__quiz=quiz).in_bulk()
    for student in students:
        user, _new = User.objects.get_or_create(username=f"simulated-{student}")
        Membership.objects.get_or_create(course=quiz.course, user=user, role=Role.STUDENT)
        rows = draw_answers(quiz, rng)
        attempt = Attempt.objects.create(
            quiz=quiz,
            user=user,
            mode=Mode.GRADED,
            number=number,
            started_at=now,
            submitted_at=now,
            max_score=sum(row.points for row in rows),
        )
        for row in rows:
            variant = variants[row.variant_id]
            value = answer(student, row.of_its_part(variant.marking), variant)
            row.attempt, row.value, row.option_order = attempt, value, sorted(row.option_order)
            row.reading = asdict(read_answer(row.of_its_part(variant.shown), value, "."))
        Answer.objects.bulk_create(rows)
        score_attempt(attempt)


def right_or_wrong(marking, is_right, rng):
    """For a question with one option to choose, or a number to type."""
    if "options" in marking:
        return rng.choice(
            [at for at, option in enumerate(marking["options"]) if option["correct"] == is_right]
        )
    if is_right:
        return marking["answer"]
    slips = [mistake["value"] for mistake in marking["mistakes"]]
    return rng.choice([*slips[:1] * 3, *slips, str(rng.randrange(10**6, 10**7))])


def by_ability(seed=0, miskeyed=()):
    """Students who follow the Rasch model. In `miskeyed` questions the last wrong option is right."""
    rng = Random(seed)

    def answer(student, marking, variant):
        logit = Random(f"s{student}").gauss(0.6, 1.2) - Random(f"q{variant.question_id}").gauss(0, 0.9)
        if variant.question_id in miskeyed:
            truth = max(at for at, option in enumerate(marking["options"]) if not option["correct"])
            marking = {"options": [{"correct": at == truth} for at in range(len(marking["options"]))]}
        return right_or_wrong(marking, rng.random() < 1 / (1 + 2.718**-logit), rng)

    return answer
