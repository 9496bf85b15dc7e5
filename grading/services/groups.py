"""Groups of students. A student is in at most one."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from grading.services.timing import apply_terms
from quizzes.models import Course, Group, Role
from quizzes.refusal import Refusal
from quizzes.services.courses import lock_course
from quizzes.student_numbers import number_key

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@transaction.atomic
def name_group(course: Course, title: str, group: Group | None = None) -> Group:
    """Makes one, or renames the one given."""
    lock_course(course.pk)
    group = group or Group(course=course)
    others = course.groups.exclude(pk=group.pk).values_list("title", flat=True)
    if title.casefold() in map(str.casefold, others):
        raise Refusal(_("There is a group called “%s” already.") % title)
    group.title = title
    group.save()
    return group


@transaction.atomic
def delete_group(group: Group, *, by: "User", now: datetime) -> None:
    """Its students stay in the course, on the usual dates."""
    group.delete()
    apply_terms(group.course_id, by=by, now=now)


@transaction.atomic
def assign(
    course: Course, member_ids: Collection[int], group: Group | None, *, by: "User", now: datetime
) -> int:
    count = course.memberships.filter(role=Role.STUDENT, pk__in=member_ids).update(group=group)
    apply_terms(course.pk, by=by, now=now)
    return count


def students_named(course: Course, typed: str) -> set[int]:
    """Membership ids, from a list of user names, student numbers or full names."""
    known = defaultdict(set)
    students = course.memberships.filter(role=Role.STUDENT)
    for pk, *names in students.values_list("pk", "user__username", "user__name", "student_number"):
        for name in filter(None, names):
            known[number_key(name)].add(pk)
    found, unclear = set(), []
    for line in typed.splitlines():
        # A name may hold a comma, so a line is split only if it names nobody as a whole.
        entries = [line] if number_key(line) in known else re.split(r"[,;\t]", line)
        for entry in filter(None, map(str.strip, entries)):
            matches = known.get(number_key(entry), set())
            found |= matches
            if len(matches) != 1:
                unclear.append(entry)
    if unclear:
        message = _("Nobody was moved, because these match no student, or more than one: %s")
        raise Refusal(message % "; ".join(unclear[:20]), status=400)
    return found
