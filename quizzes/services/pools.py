"""Variants are made ahead, so that starting an attempt only draws rows."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from random import Random

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext as _

from quizzes.giveaways import Pooled, clashing_subjects
from quizzes.kinds import Content
from quizzes.models import Clashes, Job, JobKind, Question, Quiz, QuizState, Slot, Status, Variant
from quizzes.models.quiz import PUBLISHED
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.capacity import DRAWS_OF_A_CALCULATION, MAX_QUESTIONS
from quizzes.variants import variants_of

# Starting an attempt reads the whole pool, so it is kept to what makes draws differ enough.
POOL_SIZE = 2 * MAX_QUESTIONS
MAX_VARIANTS_OF_A_CALCULATION = 40


def fill_pools(job: Job, quiz_id: int) -> None:
    """Adds the approved questions that a pool lacks, and opens the quiz if it is being published."""
    slots = list(Slot.objects.filter(quiz=quiz_id).select_related("quiz"))
    if not slots:
        return
    for done, slot in enumerate(slots):
        for batch in batches(_missing_variants(slot, Random())):
            with jobs.step(job, done / len(slots), _("Preparing questions")):
                if not Slot.objects.select_for_update().filter(pk=slot.pk):
                    return
                in_use = Question.objects.in_use().filter(pk__in={variant.question_id for variant in batch})
                kept = set(in_use.values_list("pk", flat=True))
                batch = [variant for variant in batch if variant.question_id in kept]
                Variant.objects.bulk_create(variant for variant in batch if variant.pk is None)
                slot.pool.add(*batch)
    publishing = Quiz.objects.filter(pk=quiz_id, state=QuizState.PUBLISHING)
    if publishing.exists() and short_slots().filter(quiz=quiz_id).exists():
        raise Refusal(
            _("Some of its questions were retired or changed meanwhile. Check the counts and try again.")
        )
    pooled = Question.objects.filter(variants__slots__quiz=quiz_id, calculation="")
    rows = Question.objects.filter(pk__in=pooled).values_list("subject", "also_covers", "content")
    clashes = clashing_subjects([Pooled(*row) for row in rows])
    with jobs.step(job, 1, _("Opening the quiz")):
        Clashes.objects.update_or_create(quiz_id=quiz_id, defaults={"subjects": clashes})
        publishing.update(state=QuizState.OPEN)


def _missing_variants(slot: Slot, rng: Random) -> Iterator[Variant]:
    approved = slot.candidates().filter(status=Status.APPROVED).exclude(variants__slots=slot)
    chosen = _across_subjects(list(approved.values_list("pk", "subject")), rng)[:POOL_SIZE]
    questions = list(Question.objects.filter(pk__in=chosen))
    stored = {
        variant.question_id: variant
        for variant in Variant.objects.filter(question__in=chosen, question__calculation="").only("question")
    }
    calculations = sum(1 for question in questions if question.calculation) or 1
    each = max(DRAWS_OF_A_CALCULATION, min(MAX_VARIANTS_OF_A_CALCULATION, POOL_SIZE // calculations))
    for question in questions:
        if question.calculation:
            yield from (_variant(question, content) for content in _draws(question, slot, each, rng))
        else:
            yield stored.get(question.pk) or _variant(question, question.load())


def _across_subjects(questions: list[tuple[int, str]], rng: Random) -> list[int]:
    """A random order that has every subject once before any comes twice."""
    by_subject = defaultdict(list)
    for pk, subject in rng.sample(questions, len(questions)):
        by_subject[subject].append(pk)
    return [pk for pk in chain.from_iterable(zip_longest(*by_subject.values())) if pk is not None]


def _draws(question: Question, slot: Slot, count: int, rng: Random) -> list[Content]:
    kind = "choice" if slot.as_choice else "numeric"
    drawn = islice(variants_of(question, rng, tries=20 * count, kind=kind, level=slot.level), count)
    return list({repr(content.about.given): content for content in drawn}.values())


def _variant(question: Question, content: Content) -> Variant:
    return Variant(question=question, shown=content.shown(), marking=content.to_json())


def short_slots() -> QuerySet[Slot]:
    """Those whose pool has fewer approved variants than an attempt needs."""
    usable = Count("pool", filter=Q(pool__question__status=Status.APPROVED))
    return Slot.objects.alias(usable=usable).filter(usable__lt=F("count"))


def mend_short_pools(course_id: int) -> None:
    short = short_slots().filter(quiz__course=course_id, quiz__state__in=PUBLISHED)
    for quiz_id in {slot.quiz_id for slot in short}:
        jobs.enqueue(course_id, JobKind.FILL_POOLS, quiz_id=quiz_id)
