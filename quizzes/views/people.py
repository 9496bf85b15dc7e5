from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, find, membership
from quizzes.models import Membership, Role
from quizzes.services.courses import change_role, remove_member, replace_join_link
from quizzes.views.links import shared_link
from quizzes.views.pages import course_page, page_of, posted


def people(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    members = member.course.memberships.select_related("user").order_by("role", "user__username")
    link = shared_link(request, reverse("join", args=[member.course.join_code]))
    return course_page(
        request, member, "courses/people.html", "people", page=page_of(request, members, 100), link=link
    )


def person(request: SignedInRequest, membership_id: int) -> HttpResponse:
    other, member = find(request.user, Membership.objects.select_related("user"), membership_id, INSTRUCTORS)
    data = posted(request)
    if data is None:
        return course_page(request, member, "courses/person.html", "people", other=other, roles=Role.choices)
    if "remove" in data:
        remove_member(other)
        messages.success(request, _("%s is no longer in the course. Their scores are kept.") % other.user)
    elif data.get("role") in Role.values:
        change_role(other, Role(str(data["role"])))
        messages.success(request, _("The role of %s has been saved.") % other.user)
    else:
        raise BadRequest
    return redirect("home") if other.user_id == member.user_id else redirect("people", member.course_id)


@require_POST
def new_join_link(request: SignedInRequest, course_id: int) -> HttpResponse:
    replace_join_link(membership(request.user, course_id, INSTRUCTORS).course)
    messages.success(request, _("This is the new link. The old one no longer works."))
    return redirect("people", course_id)
