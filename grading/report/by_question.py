"""How often a quiz has asked each question, attempts under way included."""

import numpy as np

from grading.report.packing import UNMARKED, answers_to
from grading.statistics.responses import numbered, ratio, sums
from quizzes.models import Quiz


def by_question(quiz: Quiz) -> list[tuple[int, int, int, float | None]]:
    """Each question's id, its first variant's, how many attempts have it, and its mean credit."""
    packed = answers_to(quiz.pk)
    outcome = packed.answers["outcome"]
    questions, variants, state, credit = (
        packed.outcomes[name][outcome] for name in ("question", "variant", "state", "credit")
    )
    some, question = numbered(questions)
    first_variant = variants[some]
    np.minimum.at(first_variant, question, variants)
    attempts = sums(question[numbered(question, packed.answers["attempt"])[0]]).astype(int)
    # Rounded, so that equal means tie whatever order they were added in.
    means = ratio(sums(question, credit), sums(question, state != UNMARKED)).round(12)
    known = [None if np.isnan(each) else each for each in means.tolist()]
    return list(zip(questions[some].tolist(), first_variant.tolist(), attempts.tolist(), known, strict=True))
