"""What practice must not give away of a quiz whose keys are hidden."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property, lru_cache

from django.db.models import Count, Max

from quizzes.giveaways import Answers, review_text
from quizzes.kinds.true_false import TrueFalse
from quizzes.kinds.values import Json
from quizzes.models import Question, Quiz, Slot, Variant
from quizzes.services.batches import BATCH_ROWS


class Secret:
    """One quiz's pools."""

    def __init__(self, quiz_id: int) -> None:
        variants = Variant.objects.filter(slots__quiz=quiz_id)
        fixed = Question.objects.filter(pk__in=variants.values("question"), calculation="")
        rows = list(fixed.values_list("subject", "also_covers", "content"))
        # A false statement is another concept's true one.
        borrowed = _offered_subjects(fixed.filter(kind=TrueFalse.kind).values("pk"))
        self.subjects = {each for subject, covers, _content in rows for each in (subject, *covers)}.union(
            *borrowed.values()
        )
        self.answers = Answers(content for _subject, _covers, content in rows)
        draws = variants.exclude(question__calculation="").values_list("marking__given", flat=True)
        self.numbers = set(map(_comparable, draws))
        # By question id. An edit makes a new question, so each is judged once.
        self.is_told_by: dict[int, bool] = {}


class Secrets:
    def __init__(self, quizzes: Collection[Quiz]) -> None:
        made_at = {quiz.pk: quiz.created_at for quiz in quizzes}
        pools = Slot.pool.through.objects.filter(slot__quiz__in=made_at).values_list("slot__quiz")
        self._secrets = [
            _secret(pk, made_at[pk], size, newest)
            for pk, size, newest in pools.annotate(Count("pk"), Max("pk"))
        ]

    @cached_property
    def subjects(self) -> set[str]:
        return set().union(*(secret.subjects for secret in self._secrets))

    def hold_numbers(self, given: Json | None) -> bool:
        """Whichever calculation drew them: the working of one often answers another."""
        numbers = _comparable(given)
        return any(numbers in secret.numbers for secret in self._secrets)

    def telling(self, question_ids: Sequence[int]) -> set[int]:
        """Those of these fixed questions whose stem, options, feedback or solution would give a key away."""
        secrets = [secret for secret in self._secrets if secret.subjects]
        unjudged = [pk for pk in question_ids if any(pk not in secret.is_told_by for secret in secrets)]
        for start in range(0, len(unjudged), BATCH_ROWS):
            _judge(unjudged[start : start + BATCH_ROWS], secrets)
        return {pk for pk in question_ids if any(secret.is_told_by.get(pk, True) for secret in secrets)}


def _judge(question_ids: list[int], secrets: list[Secret]) -> None:
    offered = _offered_subjects(question_ids)
    rows = Question.objects.filter(pk__in=question_ids).values_list("pk", "subject", "also_covers", "content")
    for pk, subject, covers, content in rows:
        subjects, text = {subject, *covers, *offered[pk]}, review_text(content)
        for secret in secrets:
            secret.is_told_by[pk] = bool(subjects & secret.subjects) or secret.answers.are_told_by(text)


def _offered_subjects(questions: object) -> defaultdict[int, set[str]]:
    """By question, the subjects that its wrong options come from, and that their feedback names."""
    links = Question.options_from.through.objects.filter(
        question__in=questions, concept__questions__calculation=""
    )
    found = defaultdict(set)
    for pk, subject in links.values_list("question", "concept__questions__subject").distinct():
        found[pk].add(subject)
    return found


def _comparable(given: Json | None) -> str:
    return json.dumps(given or None, sort_keys=True)


@lru_cache(maxsize=256)
def _secret(quiz_id: int, made_at: datetime, pool_size: int, newest_in_pool: int) -> Secret:
    """The other arguments change whenever the pools do, so a kept one is never out of date."""
    return Secret(quiz_id)
