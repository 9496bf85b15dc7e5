"""Flags the duplicates, conflicts and synonyms among all of a course's concepts."""

from collections import defaultdict
from dataclasses import asdict

from django.utils.translation import gettext as _

from quizzes.models import Concept, Job, Note
from quizzes.notes.relations import find_relations, relation_flag
from quizzes.services import jobs
from quizzes.services.batches import batches


def flag_relations(job: Job, importing: Note | None = None) -> None:
    concepts = (
        Concept.objects.seen_by_job(job.course_id, importing)
        .filter(note__library_topic="")
        .order_by("note", "line", "pk")
    )
    fields = ("pk", "front", "back", "aliases", "note__name", "line", "relations", "kept_beside")
    rows = list(concepts.values_list(*fields, named=True))
    flags = defaultdict(list)
    for relation in find_relations([(row.front, row.back, row.aliases) for row in rows]):
        row, other = rows[relation.index], rows[relation.other]
        if other.pk not in row.kept_beside and row.pk not in other.kept_beside:
            flag = relation_flag(relation.kind, other.front, f"{other.note__name}:{other.line}")
            flags[row.pk].append({**asdict(flag), "other": other.pk})
    for batch in batches((row.pk for row in rows if row.relations != flags[row.pk]), rows=50):
        with jobs.step(job, 0.3, _("Comparing concepts")):
            for pk in batch:
                Concept.objects.filter(pk=pk).update(relations=flags[pk])
