"""Brings a course's bank up to date with its concepts."""

from collections import defaultdict
from random import Random

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.generate import concepts as plain
from quizzes.generate import meaning
from quizzes.generate.calculations import calculations_of
from quizzes.generate.questions import questions as generated_questions
from quizzes.kinds.values import Source
from quizzes.models import Concept, Course, Job, Note, Question, Status, Topic
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.calculations import bank_entry
from quizzes.services.courses import lock_course
from quizzes.services.pools import mend_short_pools
from quizzes.services.relations import flag_relations
from quizzes.services.storing_questions import inherit_reservations, store_generated


def generate(job: Job) -> None:
    flag_relations(job)
    add_questions(job)
    add_calculations(job)
    mend_short_pools(job.course_id)


def add_questions(job: Job, importing: Note | None = None) -> None:
    while not _add_unless_concepts_change(job, importing):
        pass
    jobs.renew_lease(job, report=meaning.problem())


def _add_unless_concepts_change(job: Job, importing: Note | None) -> bool:
    jobs.renew_lease(job, progress=0.3, stage=_("Writing questions"))
    revision = Course.objects.get(pk=job.course_id).concepts_revision
    fixed = Question.objects.current().filter(course=job.course_id, calculation="")
    usable = Concept.objects.seen_by_job(job.course_id, importing).filter(is_held_back=False).order_by("pk")
    # A concept that gave no question may find its wrong options among newer ones.
    lacking = Q(needs_questions=True) | ~Exists(fixed.filter(concept=OuterRef("pk")))
    topic_of = dict(usable.filter(lacking).values_list("pk", "topic"))
    if not topic_of:
        return True
    concepts = [
        plain.Concept(pk, front, back, topic, Source(file, line, unit), tuple(aliases))
        for pk, front, back, topic, file, line, unit, aliases in usable.values_list(
            "pk", "front", "back", "topic__title", "note__name", "line", "note__unit", "aliases"
        )
    ]
    concept_of = {concept.id: concept.id for concept in concepts}
    existing = set(fixed.values_list("concept", "form"))
    generated = generated_questions(concepts, Random(), only=topic_of.keys())
    reached: set[int] = set()
    for batch in batches(each for each in generated if (each.concept_id, each.form) not in existing):
        reached.update(each.concept_id for each in batch)
        with jobs.step(job, 0.3 + 0.65 * len(reached) / len(topic_of), _("Writing questions")):
            if lock_course(job.course_id).concepts_revision != revision:
                return False
            store_generated(
                job.course_id, batch, concept_of=concept_of, topic_of=topic_of, status=Status.DRAFT
            )
    for ids in batches(topic_of):
        with jobs.step(job, 0.95, _("Writing questions")):
            if lock_course(job.course_id).concepts_revision != revision:
                return False
            Concept.objects.filter(pk__in=ids).update(needs_questions=False)
    return True


def add_calculations(job: Job) -> None:
    """Keys come from code, so even a held-back concept brings in its calculations, approved."""
    concepts = Concept.objects.visible().filter(course=job.course_id, note__library_topic="")
    brought_by: dict[str, int] = {}
    on_topic: defaultdict[int, set[str]] = defaultdict(set)
    rows = concepts.order_by("pk").values_list("pk", "topic", "front", "back", "aliases")
    for pk, topic_id, front, back, aliases in rows:
        for calculation in calculations_of(front, back, aliases):
            brought_by.setdefault(calculation.id, pk)
            on_topic[topic_id].add(calculation.id)
    with jobs.step(job, 0.99, _("Adding calculations")):
        lock_course(job.course_id)
        _link_topics(job.course_id, on_topic)
        still_there = set(concepts.filter(pk__in=brought_by.values()).values_list("pk", flat=True))
        in_bank = Question.objects.current().filter(course=job.course_id).exclude(calculation="")
        in_bank.filter(form="").exclude(calculation__in=brought_by).update(status=Status.WITHDRAWN)
        known = set(in_bank.values_list("calculation", flat=True))
        for name, calculation in CALCULATIONS.items():
            if brought_by.get(name) in still_there and name not in known:
                entry = bank_entry(job.course_id, calculation)
                entry.concept_id = brought_by[name]
                inherit_reservations(job.course_id, [entry])
                entry.save()


def _link_topics(course_id: int, calculations: defaultdict[int, set[str]]) -> None:
    """A topic of the built-in course keeps those that it came with."""
    built_in = Concept.objects.filter(course=course_id, note__library_topic__gt="").values("topic")
    kept = set(built_in.values_list("topic", flat=True))
    for pk, held in Topic.objects.filter(course=course_id).values_list("pk", "calculations"):
        names = sorted(calculations[pk].union(held if pk in kept else ()))
        if names != held:
            Topic.objects.filter(pk=pk).update(calculations=names)
