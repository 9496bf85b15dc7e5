"""Answers that a person marks: essays, and typed texts that match nothing known."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from grading.marks import marks
from grading.models import Answer, Attempt, Ruling, digest_of
from grading.services.scoring import rescore
from quizzes.models import Quiz, Variant
from quizzes.refusal import Refusal

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@dataclass
class Group:
    """The answers that gave one text in one place."""

    variant: Variant
    gap: int
    text: str
    ruling: Ruling | None
    attempts: set[UUID] = field(default_factory=set)

    @property
    def id(self) -> str:
        return f"{self.variant.question_id}-{self.gap}-{digest_of(self.text)}"


def groups_in(quiz: Quiz) -> list[Group]:
    """By question, and the commonest text first."""
    groups = _groups(Answer.objects.filter(attempt__quiz=quiz, needs_a_person=True))
    return sorted(
        groups, key=lambda group: (group.variant.question_id, group.gap, -len(group.attempts), group.text)
    )


@transaction.atomic
def judge(group: Group, share: Decimal, comment: str, by: "User") -> None:
    """It holds for everyone who gave this text to this question, or gives it later, in any quiz."""
    question = group.variant.question_id
    answers = Answer.objects.filter(variant__question=question)
    own = answers.filter(attempt__in=Attempt.objects.graded().filter(user=by)).order_by("attempt", "position")
    if any(each.id == group.id for each in _groups(own)):
        raise Refusal(_("You gave this answer as a student, so a colleague has to mark it."), status=403)
    # Open ones are locked first, so that none is submitted without the ruling and then missed.
    list(Attempt.objects.open().filter(pk__in=answers.values("attempt")).select_for_update().order_by("pk"))
    Ruling.objects.update_or_create(
        question_id=question,
        gap=group.gap,
        digest=digest_of(group.text),
        defaults={"share": share, "comment": comment, "judge": by},
    )
    same = next((each for each in _groups(answers.filter(needs_a_person=True)) if each.id == group.id), group)
    attempts = Attempt.objects.submitted().select_for_update().filter(pk__in=same.attempts).order_by("pk")
    rescore(list(attempts), answers, by=by, what=_("Marked by hand"))


def _groups(among: QuerySet[Answer]) -> list[Group]:
    rows = among.values_list("attempt", "variant", "part", "reading")
    variants = Variant.objects.in_bulk({variant for _attempt, variant, *_rest in rows})
    answers = [
        Answer(attempt_id=attempt, variant=variants[variant], part=part, reading=reading)
        for attempt, variant, part, reading in rows
    ]
    groups: dict[str, Group] = {}
    for answer, marked in zip(answers, marks(answers), strict=True):
        for doubt, ruling in marked.rulings:
            group = Group(answer.variant, doubt.gap, doubt.text, ruling)
            groups.setdefault(group.id, group).attempts.add(answer.attempt_id)
    return list(groups.values())
