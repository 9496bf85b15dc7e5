"""Which rows are a student's. A test fails on any pointer at a person that is not decided here."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.db.models import CASCADE, ForeignObjectRel, Model, Q, QuerySet

from quizsite.accounts.models import User
from quizsite.lms.models import Passback
from quizzes.models import Course, Membership, Note
from quizzes.refusal import Refusal

Records = dict[type[Model], QuerySet[Any]]

# The row is about the person. So is whatever cascades from it.
THEIRS = {
    "accounts.PersonalLink.user",
    "accounts.Token.user",
    "grading.AnswerSheet.attempt",
    "grading.Attempt.user",
    "grading.Excusal.user",
    "grading.Learner.user",
    "grading.WrongCode.member",
    "lms.Delivery.student",
    "lms.Identity.user",
    "quizzes.Accommodation.member",
    "quizzes.Course.private_to",
    "quizzes.Membership.user",
    "quizzes.Report.user",
}
# The row is someone else's, and says what the person did as staff. It is not exported, and an account that
# it protects from deletion stays, with nothing in it.
DONE_AS_STAFF = {
    "accounts.PersonalLink.issuer",
    "grading.AnswerSheet.changed_by",
    "grading.Excusal.by",
    "grading.Regrade.by",
    "grading.Ruling.judge",
    "grading.ScoreChange.by",
    "grading.TimeGiven.by",
    "lms.Context.copy_asked_by",
}


def find_student(name: str) -> User:
    """Only a user name is taken, since it is the one thing that no two people share."""
    if user := User.objects.filter(username=User.normalize_username(name.strip())).first():
        return user
    listed = Membership.with_dropped.filter(
        Q(student_number__iexact=name) | Q(listed_email__iexact=name) | Q(listed_name__icontains=name)
    )
    like = Q(email__iexact=name) | Q(name__icontains=name) | Q(pk__in=listed.values("user"))
    hints = [
        f"\n  {user.username}  {user.name}  "
        + ", ".join(
            f"{each.name} in {each.course.title}" for each in Membership.with_dropped.filter(user=user)
        )
        for user in User.objects.filter(like).order_by("pk")[:20]
    ]
    raise Refusal(f"There is no user named {name}." + (" Did you mean:" + "".join(hints) if hints else ""))


def pointers_at(model: type[Model]) -> Iterator[tuple[str, ForeignObjectRel]]:
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            yield f"{relation.field.model._meta.label}.{relation.field.name}", relation


def ways_to_the_user(model: type[Model] = User, way: str = "pk") -> Iterator[tuple[type[Model], str]]:
    """Each model that holds a person's rows, parents first, with a look-up that leads to their id."""
    yield model, way
    if model is Course:
        # All else in a private course is made from its notes, and is deleted with it.
        yield Note, f"course__{way}"
        return
    for name, relation in pointers_at(model):
        if name in THEIRS or (relation.on_delete is CASCADE and name not in DONE_AS_STAFF):
            yield from ways_to_the_user(relation.field.model, f"{relation.field.name}__{way}")


def records_of(user: User) -> Records:
    """Only the models in which they have rows."""
    found: dict[type[Model], Q] = defaultdict(Q)
    for model, way in ways_to_the_user():
        found[model] |= Q(pk__in=QuerySet(model).filter(**{way: user.pk}).values("pk"))
    for model in (AccessAttempt, AccessFailureLog, AccessLog):
        found[model] = Q(username__iexact=user.username)
    for course, subject in Membership.with_dropped.filter(user=user).values_list("course", "lms_subject"):
        found[Passback] |= Q(link__context__course=course, subject=subject)
    # Not through a manager, which would leave out the courses that dropped them.
    records: Records = {
        model: QuerySet(model).filter(theirs).order_by("pk") for model, theirs in found.items()
    }
    return {model: rows for model, rows in records.items() if rows.exists()}
