"""Variants are made ahead, so that starting an attempt only draws rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from random import Random

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext as _

from quizzes.candidates import CALCULATED_KINDS
from quizzes.giveaways import Pooled, clashing_subjects
from quizzes.kinds import Content
from quizzes.models import Clashes, Job, JobKind, Question, Quiz, QuizState, Slot, Status, Variant
from quizzes.models.question import QuestionQuerySet
from quizzes.models.quiz import PUBLISHED
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.capacity import DRAWS_OF_A_CALCULATION, MAX_QUESTIONS, Capacity
from quizzes.variants import variants_of

MAX_VARIANTS_OF_A_CALCULATION = 40
LEAST_POOL, MOST_POOL = 100, 2 * MAX_QUESTIONS
_SAMPLE = 3 * MOST_POOL
# For a draw to pass over those that give each other away.
_LEAST_TO_SPARE = 8


def pool_size(slot: Slot, slots: Sequence[Slot]) -> int:
    """Starting an attempt reads the whole pool, so it is kept to what makes draws differ enough."""
    if slot.is_fixed:
        return 1
    return min(max(LEAST_POOL, 20 * slot.count, _rivals(slot, slots)), MOST_POOL)


def _rivals(slot: Slot, slots: Sequence[Slot]) -> int:
    """A pool with this many subjects cannot be drained by the other slots."""
    return sum(each.count for each in slots if each.kind == slot.kind)


def fill_pools(job: Job, quiz_id: int) -> None:
    """Adds the approved questions that a pool lacks, and opens the quiz if it is being published."""
    quiz = Quiz.objects.filter(pk=quiz_id).first()
    if quiz is None:
        return
    capacity = Capacity.of(quiz, approved_only=True)
    slots = capacity.slots
    for done, slot in enumerate(slots):
        for batch in batches(_missing_variants(capacity, done, Random())):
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
    clashes = clashes_among(Question.objects.filter(pk__in=pooled))
    with jobs.step(job, 1, _("Opening the quiz")):
        Clashes.objects.update_or_create(quiz_id=quiz_id, defaults={"subjects": clashes})
        publishing.update(state=QuizState.OPEN)


def clashes_among(questions: Iterable[Question]) -> dict[str, list[str]]:
    written = (each for each in questions if not each.calculation)
    return clashing_subjects([Pooled(each.subject, each.also_covers, each.content) for each in written])


def sample_pools(capacity: Capacity, rng: Random) -> list[list[Question]]:
    """For each slot, just enough questions for one draw. Rules that are alike share theirs."""
    samples = []
    chosen: dict[tuple[object, ...], list[int]] = {}
    for index, slot in enumerate(capacity.slots):
        size, is_private = _sample_size(slot, capacity.slots), index in capacity.without_public
        key = slot.kind, slot.topic_id, slot.question_id, slot.only_reserved, is_private, size
        if key not in chosen:
            chosen[key] = _choose(_drawable(capacity, index), size, rng)
        samples.append(chosen[key])
    questions = Question.objects.in_bulk({pk for sample in samples for pk in sample})
    return [[questions[pk] for pk in sample] for sample in samples]


def _sample_size(slot: Slot, slots: Sequence[Slot]) -> int:
    """Only a calculation is on several topics, so rules on other topics take no written question from it."""
    if slot.topic_id and slot.kind not in CALCULATED_KINDS:
        slots = [each for each in slots if each.topic_id in (slot.topic_id, None)]
    return _rivals(slot, slots) + max(slot.count, _LEAST_TO_SPARE)


def variants_for(slot: Slot, wanted: Mapping[Question, int], rng: Random) -> Iterator[Variant]:
    """So many draws of each calculation, and the one variant of any other question. New ones are unsaved."""
    written = [question for question in wanted if not question.calculation]
    stored = {
        each.question_id: each for each in Variant.objects.filter(question__in=written).defer("marking")
    }
    for question, count in wanted.items():
        if question.calculation:
            yield from (_variant(question, content) for content in _draws(question, slot, count, rng))
        else:
            yield stored.get(question.pk) or _variant(question, question.load())


def _missing_variants(capacity: Capacity, index: int, rng: Random) -> Iterator[Variant]:
    slot, drawable = capacity.slots[index], _drawable(capacity, index)
    size = pool_size(slot, capacity.slots)
    pooled = set(slot.pool.filter(question__status=Status.APPROVED).values_list("question", flat=True))
    chosen = _choose(drawable.exclude(pk__in=pooled), max(size - len(pooled), 0), rng)
    questions = list(Question.objects.filter(pk__in=chosen))
    calculations = sum(1 for question in questions if question.calculation) or 1
    each = min(MAX_VARIANTS_OF_A_CALCULATION, max(size, LEAST_POOL) // calculations)
    return variants_for(slot, dict.fromkeys(questions, max(each, DRAWS_OF_A_CALCULATION)), rng)


def _drawable(capacity: Capacity, index: int) -> QuestionQuerySet:
    return capacity.candidates.of(capacity.slots[index], without_public=index in capacity.without_public)


def _choose(questions: QuestionQuerySet, count: int, rng: Random) -> list[int]:
    """A large bank is sampled by the database, and read whole only if the sample has too few subjects."""
    rows = questions.values_list("pk", "subject")
    found = list(rows.order_by("?")[:_SAMPLE])
    if len(found) == _SAMPLE and len({subject for _pk, subject in found}) < count:
        found = list(rows)
    return _across_subjects(sorted(found), rng)[:count]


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
