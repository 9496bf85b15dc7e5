"""Telling the site that someone from the LMS and an entry on the roster are one student."""

import json

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from quizsite.accounts.roster.names import name_words
from quizsite.accounts.services.claiming import hand_over, vacate
from quizsite.lms.lti.services.scheduling import compare_scores
from quizsite.lms.models import Context, Launch, Passback
from quizzes.models import Membership, Role
from quizzes.refusal import Refusal


def _students(course_id: int) -> QuerySet[Membership]:
    students = Membership.objects.filter(course=course_id, role=Role.STUDENT)
    return students.select_related("user").order_by("listed_name", "user__name", "pk")


def from_lms(course_id: int) -> QuerySet[Membership]:
    return _students(course_id).exclude(lms_subject="")


def not_from_lms(course_id: int) -> QuerySet[Membership]:
    return _students(course_id).filter(lms_subject="")


def likely_pairs(entries: list[Membership], people: list[Membership]) -> dict[int, Membership]:
    """By the entry's id. They are only offered: a name or an address proves nothing."""
    alike: dict[object, list[Membership]] = {}
    for person in people:
        for trait in _traits(person):
            alike.setdefault(trait, []).append(person)
    found = ((entry, alike.get(trait, [])) for entry in entries for trait in _traits(entry))
    return {entry.pk: matches[0] for entry, matches in found if len(matches) == 1}


def _traits(member: Membership) -> list[object]:
    """The stronger comes last."""
    return [each for each in (name_words(member.name), member.listed_email.lower()) if each]


@transaction.atomic
def link_student(course_id: int, entry_id: int, person_id: int) -> Membership:
    """The entry's records pass to the LMS's user. An account that held the entry leaves the course."""
    Context.objects.select_for_update(no_key=True).filter(course=course_id).first()
    entry = not_from_lms(course_id).filter(pk=entry_id).first()
    person = from_lms(course_id).filter(pk=person_id).first()
    if entry is None or person is None:
        raise Refusal(_("One of the two has been linked or dropped meanwhile. Choose again."))
    if entry.student_number:
        Membership.objects.filter(pk=person.pk).update(student_number="")
    hand_over(vacate(entry), person.user, to_stand_in=True)
    compare_scores(course_id)
    return person


def forget_in_lms(places: list[Membership]) -> None:
    """What is kept under their subject. The LMS keeps the scores that it was sent."""
    for place in (each for each in places if each.lms_subject):
        Passback.objects.filter(link__context__course=place.course_id, subject=place.lms_subject).delete()
        launches = Launch.objects.filter(platform__contexts__course=place.course_id)
        launches.filter(claims__contains=f'"sub": {json.dumps(place.lms_subject)}').update(claims="")
