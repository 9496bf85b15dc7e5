"""The job belongs to the original, so no import changes that meanwhile. The copy gets its instructor last."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from quizzes.cloning import Row, clone
from quizzes.models import (
    Concept,
    Course,
    Job,
    JobKind,
    JobState,
    Question,
    Quiz,
    Role,
    Slot,
    Topic,
)
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.batches import BATCH_ROWS, batches
from quizzes.services.concepts import regenerate
from quizzes.services.copying.discarding import empty_copy
from quizzes.services.copying.quiz import settings_for_a_copy
from quizzes.services.courses import create_course, enrol, lock_course, topic_named

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@transaction.atomic
def start_copy(course: Course, instructor: "User", title: str, days: int) -> Job:
    """`days` moves the dates of its quizzes."""
    lock_course(course.pk)
    if course.jobs.unfinished().filter(kind=JobKind.COPY_COURSE).exists():
        raise Refusal(_("This course is being copied already. Wait until that has ended."))
    copy = create_course(instructor, title, time_zone=course.time_zone)
    copy.memberships.all().delete()
    return jobs.enqueue(course.pk, JobKind.COPY_COURSE, copy_id=copy.pk, user_id=instructor.pk, days=days)


def copy_course(
    job: Job,
    copy_id: int,
    user_id: int,
    days: int,
    *,
    finish: Callable[[Course, Course, Mapping[int, int]], None],
) -> None:
    """`finish` copies what the apps above keep. It gets both courses and the quizzes' new ids."""
    copy = Course.objects.get(pk=copy_id)
    if copy.memberships.exists():
        return
    # A run that was cut short leaves rows that nobody has seen.
    empty_copy(job, copy, _("Starting"))
    copier = _Copier(job, copy)
    copier.copy_notes()
    copier.copy_concepts()
    copier.copy_questions()
    copier.copy_quizzes(days)
    with jobs.step(job, 1, _("Finishing")):
        finish(job.course, copy, copier.quizzes)
        enrol(copy, get_user_model().objects.filter(pk=user_id), Role.INSTRUCTOR)
        if Concept.objects.visible().filter(course=copy, needs_questions=True, is_held_back=False).exists():
            regenerate(copy.pk)


class _Copier:
    """The mappings go from the original's ids to the copy's."""

    def __init__(self, job: Job, copy: Course) -> None:
        self.job, self.copy, self.original = job, copy, job.course
        self.topics: dict[int, int] = {}
        self.notes: dict[int, int] = {}
        self.concepts: dict[int, int] = {}
        self.questions: dict[int, int] = {}
        self.quizzes: dict[int, int] = {}

    def copy_notes(self) -> None:
        stage = _("Copying notes")
        for topics, done in _in_batches(self.original.topics.all(), 0, 0.02):
            with jobs.step(self.job, done, stage):
                self.topics |= self._store(topics, [clone(each, course_id=self.copy.pk) for each in topics])
        for pictures, done in _in_batches(self.original.pictures.all(), 0.02, 0.05, rows=1):
            with jobs.step(self.job, done, stage):
                self._store(pictures, [clone(each, course_id=self.copy.pk) for each in pictures])
        for notes, done in _in_batches(self.original.notes.filter(is_ready=True), 0.05, 0.1, rows=1):
            with jobs.step(self.job, done, stage):
                # By its job a note is known to be in the course, when the same file is sent again.
                read = Job.objects.create(course=self.copy, kind=JobKind.IMPORT_NOTE, state=JobState.DONE)
                changes = {"course_id": self.copy.pk, "job_id": read.pk, "replaces_id": None}
                self.notes |= self._store(notes, [clone(each, **changes) for each in notes])

    def copy_concepts(self) -> None:
        stage, linked = _("Copying concepts"), []
        for batch, done in _in_batches(Concept.objects.filter(note__in=self.notes), 0.1, 0.3):
            with jobs.step(self.job, done, stage):
                copies = [
                    clone(each, **self._place(each), note_id=self.notes[each.note_id], merged_into_id=None)
                    for each in batch
                ]
                self.concepts |= self._store(batch, copies)
            linked += [
                (each.pk, each.merged_into_id, each.kept_beside, each.relations)
                for each in batch
                if each.merged_into_id or each.kept_beside or each.relations
            ]
        new = self.concepts
        for links in batches(linked, rows=50):
            with jobs.step(self.job, 0.3, stage):
                for pk, merged_into, kept_beside, relations in links:
                    Concept.objects.filter(pk=new[pk]).update(
                        merged_into=new.get(merged_into or 0),
                        kept_beside=[new[other] for other in kept_beside if other in new],
                        relations=[
                            {**flag, "other": new[flag["other"]]}
                            for flag in relations
                            if flag["other"] in new
                        ],
                    )

    def copy_questions(self) -> None:
        link = Question.options_from.through
        for batch, done in _in_batches(Question.objects.visible().filter(course=self.original), 0.3, 0.95):
            sources = list(link.objects.filter(question__in=batch).values_list("question", "concept"))
            copies = [
                clone(each, **self._place(each), concept_id=self.concepts.get(each.concept_id or 0))
                for each in batch
            ]
            with jobs.step(self.job, done, _("Copying questions")):
                self.questions |= self._store(batch, copies)
                link.objects.bulk_create(
                    link(question_id=self.questions[question], concept_id=self.concepts[concept])
                    for question, concept in sources
                    if concept in self.concepts
                )

    def copy_quizzes(self, days: int) -> None:
        for quiz in self.original.quizzes.order_by("pk"):
            with jobs.step(self.job, 0.95, _("Copying quizzes")):
                copy = Quiz.objects.create(
                    course=self.copy, lms_key=quiz.lms_key, **asdict(settings_for_a_copy(quiz, days))
                )
                self.quizzes[quiz.pk] = copy.pk
                Slot.objects.bulk_create(
                    clone(
                        slot,
                        quiz_id=copy.pk,
                        topic_id=slot.topic_id and self._topic(slot.topic_id),
                        question_id=self.questions.get(slot.question_id or 0),
                    )
                    for slot in quiz.slots.all()
                )

    def _place(self, row: Concept | Question) -> dict[str, int]:
        return {"course_id": self.copy.pk, "topic_id": self._topic(row.topic_id)}

    def _topic(self, pk: int) -> int:
        """An instructor may have named a new one since the copying began."""
        if pk not in self.topics:
            self.topics[pk] = topic_named(self.copy.pk, Topic.objects.get(pk=pk).title).pk
        return self.topics[pk]

    @staticmethod
    def _store(originals: list[Row], copies: list[Row]) -> dict[int, int]:
        type(copies[0])._default_manager.bulk_create(copies)
        return {old.pk: new.pk for old, new in zip(originals, copies, strict=True)}


def _in_batches(
    among: QuerySet[Row], start: float, end: float, *, rows: int = BATCH_ROWS
) -> Iterator[tuple[list[Row], float]]:
    """Those that are there at the start, each batch with the job's progress."""
    ids = list(among.order_by("pk").values_list("pk", flat=True))
    for number, batch in enumerate(batches(ids, rows=rows)):
        if found := list(among.model._default_manager.filter(pk__in=batch).defer(None).order_by("pk")):
            yield found, start + (end - start) * number * rows / len(ids)
