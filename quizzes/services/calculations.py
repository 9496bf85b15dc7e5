"""Calculations in a course's bank: adding them, writing them, and how they are marked."""

from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.calculations.built_in import BuiltIn
from quizzes.calculations.own.calculation import Faulty, OwnCalculation
from quizzes.calculations.own.trial import DRAWS, Trial, run_trial
from quizzes.kinds.values import Json
from quizzes.models import Course, JobKind, Question, Quiz, Status
from quizzes.models.question import Form
from quizzes.models.quiz import PUBLISHED
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.capacity import DRAWS_OF_A_CALCULATION
from quizzes.services.courses import lock_course, topic_named
from quizzes.services.pools import mend_short_pools
from quizzes.variants import marked_as_set, variants_of

MARKING_TRIAL_DRAWS = 100


def bank_entry(course_id: int, calculation: BuiltIn) -> Question:
    """Not yet saved. Its key comes from code, so it needs no review."""
    sample = next(calculation.variants(Random(), level="medium"))
    return Question(
        course_id=course_id,
        topic=topic_named(course_id, calculation.topic),
        kind=sample.kind,
        calculation=calculation.id,
        subject=f"calculation {calculation.id}",
        status=Status.APPROVED,
        content=sample.to_json(),
    )


@transaction.atomic
def choose_calculations(course: Course, calculations: list[BuiltIn]) -> None:
    """Chosen ones stay in the bank whether or not a concept brings them in."""
    lock_course(course.pk)
    in_bank = Question.objects.current().filter(
        course=course, calculation__in=[each.id for each in calculations]
    )
    known = set(in_bank.values_list("calculation", flat=True))
    Question.objects.bulk_create(
        [bank_entry(course.pk, each) for each in calculations if each.id not in known]
    )
    in_bank.update(form=Form.CHOSEN, status=Status.APPROVED)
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
            kind=sample.kind,
            form=Form.OWN,
            calculation=name,
            definition=definition,
            marking=old.marking if old else {},
            subject=f"calculation {name}",
            status=old.status if old else Status.APPROVED,
        )
        question.content = marked_as_set(question, sample).to_json()
        _replace(old, question)
    return question


def set_marking(old: Question, marking: Json) -> Question:
    question = Question(**{field.attname: getattr(old, field.attname) for field in Question._meta.fields})
    question.pk, question.marking = None, marking
    if question.calculation:
        usable = list(variants_of(question, Random(), tries=MARKING_TRIAL_DRAWS))
        if len(usable) < MARKING_TRIAL_DRAWS / 2:
            raise Refusal(
                _("That is so wide that a typical mistake would be marked right. Choose a narrower one.")
            )
        question.content = usable[0].to_json()
    else:
        question.content = marked_as_set(question, question.load()).to_json()
    with transaction.atomic():
        _replace(old, question)
    return question


def _replace(old: Question | None, new: Question) -> None:
    """Attempts keep the old one's variants; published quizzes go on with the new one."""
    lock_course(new.course_id)
    if old and not Question.objects.current().filter(pk=old.pk).update(status=Status.WITHDRAWN):
        raise Refusal(_("Someone has just changed this question. Open it again from the Questions page."))
    new.save()
    if old:
        quizzes = Quiz.objects.filter(state__in=PUBLISHED, slots__pool__question=old)
        for quiz_id in set(quizzes.values_list("pk", flat=True)):
            jobs.enqueue(new.course_id, JobKind.FILL_POOLS, quiz_id=quiz_id)
