"""A learner's schedule. Callers hold the learner's lock."""

from collections import defaultdict
from collections.abc import Iterable

from django.utils.text import Truncator

from grading.models import Learner, Memory, Repetition
from grading.practice.schedule import replay
from quizzes.kinds.values import Json
from quizzes.markup import figures_as_words
from quizzes.services.batches import batches


def lock_learner(learner: Learner) -> Learner:
    return Learner.objects.select_for_update(no_key=True).get(pk=learner.pk)


def title_of(content: Json) -> str:
    return Truncator(content.get("concept") or " ".join(figures_as_words(content["stem"]).split())).chars(80)


def reschedule(learner: Learner, subjects: Iterable[str]) -> None:
    """From all their repetitions, so one that arrives late or is regraded takes its true place."""
    for batch in batches(set(subjects)):
        answers = defaultdict(list)
        repetitions = Repetition.objects.filter(learner=learner, subject__in=batch)
        for subject, at, credit in repetitions.values_list("subject", "at", "credit"):
            answers[subject].append((at, credit))
        Memory.objects.filter(learner=learner, subject__in=batch).delete()
        Memory.objects.bulk_create(
            Memory(learner=learner, subject=subject, **replay(each)._asdict())
            for subject, each in answers.items()
        )
