"""A launch makes the user, the course, the role and the link."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from quizsite.accounts.models import LMS_PREFIX, User
from quizsite.accounts.services.claiming import hand_over, vacate
from quizsite.lms.lti.claims import OPEN_LINK, Message, Person
from quizsite.lms.lti.services.copies import bring_quiz
from quizsite.lms.lti.services.links import point_link, send_again
from quizsite.lms.lti.services.scheduling import compare_scores, queue_roster
from quizsite.lms.models import Context, Identity, Platform, ResourceLink
from quizzes.models import Course, Membership, Quiz, Role
from quizzes.refusal import Refusal
from quizzes.student_numbers import number_key, student_numbers

ROSTER_LIFE = timedelta(hours=1)


@dataclass(frozen=True)
class Admitted:
    member: Membership
    context: Context
    link: ResourceLink | None


@transaction.atomic
def admit(platform: Platform, message: Message, now: datetime) -> Admitted:
    if message.person.role is None:
        raise Refusal(_("Your LMS lists you as neither a student nor a teacher of this course."), status=403)
    context = _context(platform, message)
    tied = Membership.with_dropped.filter(course=context.course_id, lms_subject=message.person.subject)
    place = tied.select_related("user").first()
    member = _member(context.course, place, _user(platform, message.person, place), message.person, now)
    link = _link(context, message, member) if message.kind == OPEN_LINK else None
    if context.roster_job is None or now - context.roster_job.created_at >= ROSTER_LIFE:
        queue_roster(context)
    return Admitted(member, context, link)


def _user(platform: Platform, person: Person, place: Membership | None) -> User:
    identities = Identity.objects.select_related("user").filter(
        issuer=platform.issuer, subject=person.subject
    )
    if (identity := identities.first()) is None:
        try:
            with transaction.atomic():
                user = _new_user(person, place)
                identity = Identity.objects.create(issuer=platform.issuer, subject=person.subject, user=user)
        except IntegrityError:
            identity = identities.get()
    if not identity.user.is_active:
        raise Refusal(_("Your account on this site has been turned off."), status=403)
    _update(identity.user, name=person.name or identity.user.name)
    return identity.user


def _new_user(person: Person, place: Membership | None) -> User:
    """A stand-in that holds their place becomes their account, so that no record has to move."""
    username = LMS_PREFIX + secrets.token_hex(6)
    if not (place and place.user.is_stand_in):
        return User.objects.create(username=username, name=person.name, password=make_password(None))
    place.user.links.all().delete()
    User.objects.filter(pk=place.user_id).update(username=username)
    return User.objects.get(pk=place.user_id)


def _context(platform: Platform, message: Message) -> Context:
    """Locked, so that launches into one course take turns."""
    names = {"platform": platform, "deployment": message.deployment, "lms_id": message.context_id}
    contexts = Context.objects.select_for_update(no_key=True).filter(**names)
    if (context := contexts.first()) is None:
        try:
            with transaction.atomic():
                course = Course.objects.create(title=message.context_title, joins_by_link=False)
                context = Context.objects.create(course=course, **names)
        except IntegrityError:
            context = contexts.get()
    _update(
        context,
        title=message.context_title,
        roster_url=message.roster_url or context.roster_url,
        columns_url=message.columns_url or context.columns_url,
    )
    return context


def _member(
    course: Course, place: Membership | None, user: User, person: Person, now: datetime
) -> Membership:
    everyone = Membership.with_dropped.filter(course=course)
    if place and place.user_id != user.pk:
        _take_place(place, user)
        place = None
    member = place or everyone.filter(user=user).first()
    if member is None:
        is_free = person.role == Role.STUDENT and not _is_number_taken(course.pk, person.number)
        member = Membership(course=course, user=user, student_number=person.number if is_free else "")
    _require_welcome(member)
    is_newly_tied = member.pk and (member.lms_subject != person.subject or member.dropped_at)
    assert person.role
    member.user, member.course, member.role, member.lms_subject = user, course, person.role, person.subject
    member.launched_at, member.dropped_at = now, None
    member.listed_name = member.listed_name or person.name
    member.listed_email = member.listed_email or person.email
    member.save()
    if is_newly_tied:
        compare_scores(course.pk)
    return member


def _require_welcome(member: Membership) -> None:
    if member.dropped_at and not member.is_dropped_by_lms:
        raise Refusal(_("You were dropped from this course. Its instructor can enrol you again."), status=403)


def _take_place(place: Membership, user: User) -> None:
    """The records come to the launched account. A launch never opens an account that was made here."""
    _require_welcome(place)
    own = Membership.with_dropped.filter(course=place.course_id, user=user)
    if place.is_staff or own.exclude(role=Role.STUDENT).exists():
        Membership.with_dropped.filter(pk=place.pk).update(lms_subject="")
        return
    Membership.with_dropped.filter(pk=place.pk).update(dropped_at=None)
    own.update(student_number="")
    hand_over(vacate(place), user)
    if place.dropped_at:
        compare_scores(place.course_id)


def _link(context: Context, message: Message, member: Membership) -> ResourceLink:
    link = context.links.select_related("quiz").filter(lms_id=message.link_id).first()
    link = link or context.links.create(lms_id=message.link_id)
    # One LMS can have several host names.
    has_new_column = message.column_url and urlsplit(message.column_url)[2:] != urlsplit(link.column_url)[2:]
    has_new_key = message.key != link.key
    _update(link, title=message.link_title, key=message.key, column_url=message.column_url or link.column_url)
    if has_new_key or (link.key and link.quiz is None):
        point_link(link, Quiz.objects.filter(course=context.course_id, lms_key=link.key).first())
    if link.key and link.quiz is None and member.is_instructor:
        bring_quiz(link, member.user)
    if has_new_column and link.quiz:
        send_again(link.quiz, link)
    return link


def _update(row: Model, **values: object) -> None:
    if changed := {name: value for name, value in values.items() if getattr(row, name) != value}:
        vars(row).update(changed)
        row.save(update_fields=changed)


def _is_number_taken(course_id: int, number: str) -> bool:
    return bool(number) and number_key(number) in map(number_key, student_numbers(course_id).values())
