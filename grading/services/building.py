"""Changes to a quiz that its attempts have to follow, and previews of it."""

from collections import Counter, defaultdict
from datetime import datetime
from random import Random
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from grading.draw import Candidate, draw
from grading.models import Answer, Attempt, AttemptQuerySet, Mode
from grading.services.drawing import blank_answers, draw_answers
from grading.services.starting import store_attempt
from grading.services.timing import apply_terms
from quizzes.models import Membership, Question, Quiz, Slot, Variant
from quizzes.quiz_settings import QuizSettings
from quizzes.refusal import Refusal
from quizzes.services import quizzes
from quizzes.services.capacity import DRAWS_OF_A_CALCULATION, Capacity
from quizzes.services.courses import lock_course
from quizzes.services.pools import clashes_among, sample_pools, variants_for
from quizzes.terms import terms_for

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@transaction.atomic
def change_quiz(
    quiz: Quiz, settings: QuizSettings, slots: list[Slot] | None, *, by: "User", now: datetime
) -> None:
    quizzes.edit_quiz(quiz, settings, slots)
    previews = _previews(quiz)
    _discard(previews.open() if slots is None else previews)
    apply_terms(quiz.course_id, quiz=quiz, by=by, now=now)


@transaction.atomic
def delete_draft(quiz: Quiz) -> None:
    lock_course(quiz.course_id)
    _discard(_previews(quiz))
    # Made from a preview. If it is no draft, the next line refuses and this is undone.
    quiz.regrades.all().delete()
    quizzes.delete_quiz(quiz)


@transaction.atomic
def start_preview(quiz: Quiz, member: Membership, *, now: datetime) -> Attempt:
    """A new draw, in place of the member's earlier previews. A draft's includes unapproved questions."""
    lock_course(quiz.course_id)
    quiz.refresh_from_db()
    _discard(_previews(quiz).filter(user=member.user_id))
    attempt = Attempt(quiz=quiz, user_id=member.user_id, mode=Mode.PREVIEW, number=1, started_at=now)
    attempt.deadline = terms_for(quiz, None, ()).time_runs_out(now)
    store_attempt(attempt, (draw_answers if quiz.is_published else _draw_from_the_bank)(quiz, Random()))
    return attempt


def _draw_from_the_bank(quiz: Quiz, rng: Random) -> list[Answer]:
    """A draft has no pools, so questions are drawn first, and only those get variants."""
    capacity = Capacity.of(quiz)
    if capacity.shortfalls:
        raise Refusal(" ".join([_("There is nothing to preview yet."), *capacity.shortfalls.values()]))
    samples = sample_pools(capacity, rng)
    pools: defaultdict[int, list[Candidate]] = defaultdict(list)
    question_of: dict[int, Question] = {}
    for index, sample in enumerate(samples):
        for question in sample:
            # As in real pools, slots share a written question's variant, and each has its own draws.
            for _each in range(DRAWS_OF_A_CALCULATION if question.calculation else 1):
                stand_in = -len(question_of) if question.calculation else question.pk
                question_of[stand_in] = question
                pools[index].append(Candidate(stand_in, question.subject, True))
    counts = {index: slot.count for index, slot in enumerate(capacity.slots)}
    drawn = draw(counts, pools, clashes_among(question_of.values()), rng)
    chosen = [
        (slot, variant)
        for index, slot in enumerate(capacity.slots)
        for variant in variants_for(slot, Counter(question_of[each] for each in drawn[index]), rng)
    ]
    Variant.objects.bulk_create(variant for _slot, variant in chosen if variant.pk is None)
    return blank_answers(((slot, variant.pk, variant.shown) for slot, variant in chosen), rng)


def _previews(quiz: Quiz) -> AttemptQuerySet:
    return Attempt.objects.filter(quiz=quiz, mode=Mode.PREVIEW)


def _discard(previews: AttemptQuerySet) -> None:
    own_draws = Variant.objects.filter(answers__attempt__in=previews, slots=None)
    draws = list(own_draws.exclude(question__calculation="").values_list("pk", flat=True))
    previews.delete()
    Variant.objects.filter(pk__in=draws, answers=None).delete()
