"""A place on a roster passes from its stand-in to a real account, with all its records."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction
from django.db.models import ForeignObjectRel, Max, Model
from django.utils import timezone
from django.utils.translation import gettext as _

from grading.models import Attempt, Excusal, Learner
from grading.services.timing import apply_terms
from quizsite.accounts.models import PersonalLink, User
from quizsite.accounts.services.links import spend
from quizsite.accounts.services.rosters import new_stand_ins
from quizzes.models import Membership
from quizzes.refusal import Refusal
from quizzes.services.courses import lock_course


def place_of(link: PersonalLink) -> Membership | None:
    return Membership.objects.select_related("course", "user").filter(user=link.user_id).first()


@transaction.atomic
def claim_place(link: PersonalLink, place: Membership, user: User) -> None:
    lock_course(place.course_id)
    spend(link)
    hand_over(place, user)
    # It confirms the user's own address and never sets one: an instructor could mail a link to themselves,
    # pass it on, and then reset the password of whoever used it.
    user.is_email_confirmed |= bool(link.mailed_to) and user.email.lower() == link.mailed_to.lower()
    user.name = user.name or place.listed_name
    user.save(update_fields=["name", "is_email_confirmed"])


def why_not_theirs(place: Membership, user: User) -> str:
    own = Membership.with_dropped.filter(course=place.course_id, user=user).first()
    if own and own.is_staff:
        return _("%s is on this course's staff, and this place is a student's.") % user
    if own and own.student_number and place.student_number:
        return _("%s is on this course's roster already, with another student number.") % user
    if own and own.lms_subject and place.lms_subject:
        return _("%s is someone else in this course's LMS.") % user
    return ""


@transaction.atomic
def vacate(place: Membership) -> Membership:
    """Its account leaves the course, and a stand-in holds the place and its records."""
    if not place.user.is_stand_in:
        [stand_in] = new_stand_ins([place.name])
        Learner.objects.filter(user=place.user, course=place.course_id).update(user=stand_in)
        for model in (Attempt, Excusal):
            model.objects.filter(user=place.user, quiz__course=place.course_id).update(user=stand_in)
        place.user = stand_in
        place.save(update_fields=["user"])
    return place


@transaction.atomic
def hand_over(place: Membership, user: User, *, to_stand_in: bool = False) -> None:
    lock_course(place.course_id)
    stand_in = place.user
    current = Membership.objects.filter(pk=place.pk, user=stand_in).first()
    if current is None or not stand_in.is_stand_in or (user.is_stand_in and not to_stand_in):
        raise Refusal(_("This place is no longer free."))
    if cause := why_not_theirs(current, user):
        raise Refusal(cause)
    stand_in.links.all().delete()
    try:
        if own := Membership.with_dropped.filter(course=place.course_id, user=user).first():
            _merge(current, own)
        _number_after_own_attempts(stand_in, user)
        excused = Excusal.objects.filter(user=user).values("quiz")
        Excusal.objects.filter(user=stand_in, quiz__in=excused).delete()
        if Learner.objects.filter(user=user, course=place.course_id).exists():
            Learner.objects.filter(user=stand_in).delete()
        _repoint(stand_in, user)
    except IntegrityError:
        raise Refusal(
            _("The place and the account have records that conflict. Ask the instructor.")
        ) from None
    stand_in.delete()
    if own:
        # An attempt of theirs may have begun without the place's extra time.
        apply_terms(place.course_id, student=user, by=user, now=timezone.now())


def _merge(place: Membership, own: Membership) -> None:
    """They had joined by the link as well. Where both have a setting, the roster's place comes first."""
    held = {each.quiz_id: each for each in own.accommodations.all()}
    for granted in place.accommodations.all():
        if kept := held.get(granted.quiz_id):
            _take(kept, granted, (each.name for each in granted._meta.fields if not each.is_relation))
            granted.delete()
            kept.save()
    _take(own, place, ("student_number", "listed_name", "listed_email", "group_id", "lms_subject"))
    _repoint(place, own)
    place.delete()
    own.dropped_at = None
    own.save()


def _take(kept: Model, other: Model, names: Iterable[str]) -> None:
    for name in names:
        if name != "id" and getattr(other, name) not in (None, ""):
            setattr(kept, name, getattr(other, name))


def _number_after_own_attempts(stand_in: User, user: User) -> None:
    stand_in.attempts.update(changed_at=timezone.now())
    # From the last, so that no number is held twice on the way.
    for attempt in stand_in.attempts.order_by("-number"):
        own = user.attempts.filter(quiz=attempt.quiz_id, mode=attempt.mode)
        if taken := own.aggregate(last=Max("number"))["last"]:
            Attempt.objects.filter(pk=attempt.pk).update(number=attempt.number + taken)


def _repoint(old: Model, new: Model) -> None:
    """Every row that points to one, in whichever table, points to the other."""
    for relation in old._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            name = relation.field.name
            relation.field.model._base_manager.filter(**{name: old}).update(**{name: new})
