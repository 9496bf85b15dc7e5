"""Calculations in a course's bank: adding them, writing them, and how they are marked."""

from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.calculations.built_in import BuiltIn
from quizzes.calculations.own.calculation import Faulty, OwnCalculation
from quizzes.calculations.own.trial import DRAWS, Trial, run_trial
from quizzes.kinds.values import Json
from quizzes.models import Course, Question, Status
from quizzes.models.question import Form
from quizzes.refusal import Refusal
from quizzes.services.capacity import DRAWS_OF_A_CALCULATION
from quizzes.services.courses import lock_course, topic_named
from quizzes.services.pools import mend_short_pools
from quizzes.services.questions import replace_question
from quizzes.variants import marked_as_set, variants_of

MARKING_TRIAL_DRAWS = 100


def bank_entry(course_id: int, calculation: BuiltIn) -> Question:
    """Not yet saved. Its key comes from code, so it needs no review."""
    sample = next(calculation.variants(Random(), level="medium"))
    return Question(
        course_id=course_id,
        topic=topic_named(course_id, calculation.topic),
        calculation=calculation.id,
        subject=f"calculation {calculation.id}",
        status=Status.APPROVED,
    ).hold(sample)


@transaction.atomic
def choose_calculations(course: Course, calculations: list[BuiltIn], *, restore: bool = True) -> None:
    """Chosen ones stay in the bank whether or not a concept brings them in. Retired ones may be restored."""
    lock_course(course.pk)
    in_bank = Question.objects.current().filter(
        course=course, calculation__in=[each.id for each in calculations]
    )
    known = set(in_bank.values_list("calculation", flat=True))
    Question.objects.bulk_create(
        [bank_entry(course.pk, each) for each in calculations if each.id not in known]
    )
    in_bank.update(form=Form.CHOSEN, **({"status": Status.APPROVED} if restore else {}))
    mend_short_pools(course.pk)


def try_definition(definition: Json, name: str = "own", *, draws: int = DRAWS) -> Trial:
    """Raises Faulty."""
    trial = run_trial(OwnCalculation(definition, name), Random(), draws)
    if trial.distinct < DRAWS_OF_A_CALCULATION:
        message = _(
            "These give only %(count)d different questions. Widen the ranges to give at least %(least)d."
        )
        raise Faulty("variables", message % {"count": trial.distinct, "least": DRAWS_OF_A_CALCULATION})
    return trial


def save_own_calculation(course: Course, definition: Json, old: Question | None) -> Question:
    """Raises Faulty, and stores nothing, if a trial draw fails."""
    name = old.calculation if old else f"own-{uuid4().hex[:12]}"
    sample = try_definition(definition, name).sample
    with transaction.atomic():
        question = Question(
            course=course,
            topic=topic_named(course.pk, definition["topic"]),
            form=Form.OWN,
            calculation=name,
            definition=definition,
            marking=old.marking if old else {},
            subject=f"calculation {name}",
            is_reserved=bool(old and old.is_reserved),
            status=old.status if old else Status.APPROVED,
        )
        question.hold(marked_as_set(question, sample))
        replace_question(old, question)
    return question


def set_marking(old: Question, marking: Json) -> Question:
    question = old.copy()
    question.marking = marking
    if question.calculation:
        usable = list(variants_of(question, Random(), tries=MARKING_TRIAL_DRAWS))
        if len(usable) < MARKING_TRIAL_DRAWS / 2:
            raise Refusal(
                _("That is so wide that a typical mistake would be marked right. Choose a narrower one.")
            )
        question.hold(usable[0])
    else:
        question.hold(marked_as_set(question, question.load()))
    with transaction.atomic():
        replace_question(old, question)
    return question
