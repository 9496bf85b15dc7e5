"""Putting students on a course's roster. Until they claim their place, a stand-in account holds it."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from grading.services.timing import apply_terms
from quizsite.accounts.models import PersonalLink, User
from quizsite.accounts.roster.entries import Entry
from quizsite.accounts.roster.plan import Plan
from quizzes.models import Course, Group, Membership, Role
from quizzes.models.course import STAND_IN_PREFIX
from quizzes.refusal import Refusal
from quizzes.services.batches import batches
from quizzes.services.courses import drop, enrol_again
from quizzes.student_numbers import number_key, student_numbers


class Outcome(NamedTuple):
    added: int
    changed: int
    dropped: int


def store_roster(plan: Plan, *, same: Collection[int], leaving: Collection[int], by: User) -> Outcome:
    """`same` are the doubtful members that the instructor knew again, `leaving` the missing ones to drop.

    It commits in batches. If it is cut short, uploading the file again does the rest.
    """
    changes = plan.changed + [each for each in plan.doubtful if each.member.pk in same]
    added = plan.added + [each.entry for each in plan.doubtful if each.member.pk not in same]
    dropped = [each.pk for each in plan.dropped] + [each.pk for each in plan.missing if each.pk in leaving]
    for some in batches(changes, rows=20):
        with _roster_step(plan.course):
            groups = _groups(plan.course, [each.listing for each in some])
            for change in some:
                _list_as(change.member, change.listing, group=groups.get(change.listing.section))
                if change.member.dropped_at:
                    enrol_again(change.member)
    for entries in batches(added):
        with _roster_step(plan.course):
            _add(plan.course, entries)
    for ids in batches(dropped):
        with _roster_step(plan.course):
            drop(ids)
    # Someone who is at work may have moved to a group with more time.
    apply_terms(plan.course.pk, by=by, now=timezone.now())
    return Outcome(len(added), len(changes), len(dropped))


def add_student(course: Course, entry: Entry) -> Membership:
    with _roster_step(course):
        _check_number(course, entry.number, None)
        return _add(course, [entry])[0]


def change_listing(member: Membership, entry: Entry) -> None:
    with _roster_step(member.course):
        _check_number(member.course, entry.number, member.user_id)
        _list_as(member, entry, group=member.group)


def new_stand_ins(names: Sequence[str]) -> list[User]:
    return User.objects.bulk_create(
        User(username=STAND_IN_PREFIX + secrets.token_hex(6), name=name[:150], password=make_password(None))
        for name in names
    )


@contextmanager
def _roster_step(course: Course) -> Iterator[None]:
    """A transaction that commits only if nobody else has changed the roster since `course` was read."""
    with transaction.atomic():
        as_read = Course.objects.filter(pk=course.pk, roster_revision=course.roster_revision)
        if not as_read.update(roster_revision=F("roster_revision") + 1):
            raise Refusal(_("The roster is being changed at this moment. Look at People, then try again."))
        yield
    course.roster_revision += 1


def _check_number(course: Course, number: str, own_id: int | None) -> None:
    for user_id, taken in student_numbers(course.pk).items():
        if user_id != own_id and number_key(taken) == number_key(number):
            holder = Membership.with_dropped.get(course=course, user=user_id)
            text = (
                _("%s, who was dropped, has this number.") if holder.dropped_at else _("%s has this number.")
            )
            raise Refusal(text % holder.name)


def _groups(course: Course, entries: Sequence[Entry]) -> dict[str, Group]:
    titles = {entry.section for entry in entries} - {""}
    Group.objects.bulk_create((Group(course=course, title=title) for title in titles), ignore_conflicts=True)
    return {group.title: group for group in course.groups.filter(title__in=titles)}


def _add(course: Course, entries: Sequence[Entry]) -> list[Membership]:
    groups = _groups(course, entries)
    stand_ins = new_stand_ins([_shown(entry) for entry in entries])
    return Membership.objects.bulk_create(
        Membership(
            course=course,
            user=user,
            role=Role.STUDENT,
            group=groups.get(entry.section),
            student_number=entry.number,
            listed_name=entry.name,
            listed_email=entry.email,
        )
        for user, entry in zip(stand_ins, entries, strict=True)
    )


def _list_as(member: Membership, entry: Entry, group: Group | None) -> None:
    row = Membership.with_dropped.filter(pk=member.pk)
    row.update(listed_name=entry.name, student_number=entry.number, listed_email=entry.email, group=group)
    if member.user.is_stand_in:
        User.objects.filter(pk=member.user_id).update(name=_shown(entry))
        if member.listed_email and entry.email.lower() != member.listed_email.lower():
            # Their invitation may have reached someone else.
            PersonalLink.objects.filter(user=member.user_id).delete()
            row.update(invited_at=None)


def _shown(entry: Entry) -> str:
    return str(entry)[:150]
