"""One person in a course, as its instructor sees them."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizsite.accounts.forms import ListingForm
from quizsite.accounts.services.claiming import hand_over
from quizsite.accounts.services.inviting import mail_invitations, replace_invitation, unclaimed
from quizsite.accounts.services.passwords import may_reset, reset_link_from
from quizsite.accounts.services.rosters import add_student, change_listing
from quizzes.access import INSTRUCTORS, SignedInRequest, find, membership
from quizzes.models import Membership, Role
from quizzes.refusal import Refusal
from quizzes.services.courses import change_role, enrol_again, remove_member
from quizzes.views.links import shared_link, site_address
from quizzes.views.pages import course_page, posted

PEOPLE = Membership.with_dropped.select_related("user", "group", "course")


def add(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    form = ListingForm(posted(request))
    if form.is_valid():
        try:
            place = add_student(member.course, form.entry())
        except Refusal as refusal:
            form.add_error("number", str(refusal))
        else:
            messages.success(request, _("%s is on the roster. Now invite them.") % place.name)
            return redirect("person", place.pk)
    return course_page(request, member, "courses/add_student.html", "people", form=form)


def person(request: SignedInRequest, membership_id: int) -> HttpResponse:
    other, member = find(request.user, PEOPLE, membership_id, INSTRUCTORS)
    data = posted(request)
    if data is None:
        return _page(request, member, other)
    if "name" in data:
        return _save_listing(request, member, other, ListingForm(data))
    messages.success(request, _change(other, data) % other.name)
    return redirect("home") if other.user_id == member.user_id else redirect("people", member.course_id)


def _change(other: Membership, data: QueryDict) -> str:
    if "remove" in data:
        remove_member(other)
        return _("%s is no longer in the course. Their scores are kept.")
    if "enrol" in data:
        enrol_again(other)
        return _("%s is in the course again.")
    if data.get("role") in Role.values:
        change_role(other, Role(str(data["role"])))
        return _("The role of %s has been saved.")
    if place := next((each for each in free_places(other) if str(each.pk) == data.get("place")), None):
        hand_over(place, other.user)
        return _("%s now has that place on the roster, with its records.")
    raise BadRequest


def _save_listing(
    request: SignedInRequest, member: Membership, other: Membership, form: ListingForm
) -> HttpResponse:
    if form.is_valid():
        try:
            change_listing(other, form.entry())
        except Refusal as refusal:
            form.add_error("number", str(refusal))
        else:
            messages.success(request, _("The roster has been saved."))
            return redirect("person", other.pk)
    return _page(request, member, other, form=form)


@require_POST
def link(request: SignedInRequest, membership_id: int) -> HttpResponse:
    """An invitation for someone without an account, and else a password reset."""
    other, member = find(request.user, PEOPLE, membership_id, INSTRUCTORS)
    if other.dropped_at:
        raise Refusal(_("Enrol them again first."))
    if "mail" in request.POST:
        mail_invitations(member, unclaimed(member.course_id).filter(pk=other.pk), site_address(request))
        return redirect("people", member.course_id)
    path = replace_invitation(other) if other.user.is_stand_in else reset_link_from(request.user, other.user)
    return _page(request, member, other, link=shared_link(request, path))


def free_places(other: Membership) -> QuerySet[Membership]:
    """Those that someone who came by the join link might belong in."""
    is_unlisted = not (
        other.is_staff
        or other.dropped_at
        or other.user.is_stand_in
        or other.student_number
        or other.lms_subject
    )
    return unclaimed(other.course_id).order_by("user__name") if is_unlisted else Membership.objects.none()


def _page(request: SignedInRequest, member: Membership, other: Membership, **context: Any) -> HttpResponse:
    initial = {"name": other.name, "number": other.student_number, "email": other.listed_email}
    context.setdefault("form", ListingForm(initial=initial))
    return course_page(
        request,
        member,
        "courses/person.html",
        "people",
        other=other,
        roles=Role.choices,
        places=free_places(other),
        may_reset=may_reset(request.user, other.user),
        sends_mail=settings.SENDS_MAIL,
        **context,
    )
