"""The list of a course's people, and its join link."""

from django.conf import settings
from django.contrib import messages
from django.db.models import BooleanField, Count, ExpressionWrapper, Q, QuerySet
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from quizsite.accounts.services.inviting import mailings
from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, membership
from quizzes.models import Membership, Role
from quizzes.models.course import MEMBERS_NAME, STAND_IN_PREFIX
from quizzes.services.courses import end_join_link, replace_join_link
from quizzes.storable import storable
from quizzes.views.links import shared_link
from quizzes.views.pages import course_page, page_of

_ENROLLED = Q(dropped_at=None)
_UNCLAIMED = _ENROLLED & Q(user__username__startswith=STAND_IN_PREFIX, lms_subject="")
_UNLISTED = _ENROLLED & Q(
    role=Role.STUDENT, listed_name="", listed_email="", student_number="", lms_subject=""
)
LISTS = {
    "enrolled": (gettext_lazy("Everyone"), _ENROLLED),
    "unclaimed": (gettext_lazy("No account yet"), _UNCLAIMED),
    "unlisted": (gettext_lazy("Not on the roster"), _UNLISTED),
    "dropped": (gettext_lazy("Dropped"), ~_ENROLLED),
}
_SEARCHED = ("listed_name", "listed_email", "student_number", "user__name", "user__username", "group__title")


def people(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    everyone = Membership.with_dropped.filter(course=course_id)
    mailable = _UNCLAIMED & ~Q(listed_email="")
    counts = everyone.aggregate(
        **{name: Count("pk", filter=condition) for name, (_label, condition) in LISTS.items()},
        mailable=Count("pk", filter=mailable),
        not_mailed=Count("pk", filter=mailable & Q(invited_at=None)),
        numbered=Count("pk", filter=~Q(student_number="")),
        grouped=Count("group"),
        listed=Count("pk", filter=_ENROLLED & Q(role=Role.STUDENT) & ~_UNLISTED),
    )
    if not counts["listed"]:
        counts["unlisted"] = 0
    shown = request.GET.get("show", "")
    shown = shown if shown in LISTS else "enrolled"
    search = storable(request.GET.get("q", ""))[:100]
    return course_page(
        request,
        member,
        "courses/people.html",
        "people",
        page=page_of(request, people_found(everyone.filter(LISTS[shown][1]), search), 100),
        lists=[
            (name, label, counts[name])
            for name, (label, _q) in LISTS.items()
            if counts[name] or name == shown
        ],
        shown=shown,
        search=search,
        counts=counts,
        link=shared_link(request, reverse("join", args=[member.course.join_code])),
        sends_mail=settings.SENDS_MAIL,
        mailing=mailings(course_id).last(),
    )


def people_found(members: QuerySet[Membership], search: str) -> QuerySet[Membership]:
    for word in search.split():
        members = members.filter(Q(*((f"{name}__icontains", word) for name in _SEARCHED), _connector=Q.OR))
    members = members.annotate(is_unlisted=ExpressionWrapper(_UNLISTED, BooleanField()))
    return members.select_related("user", "group").order_by("role", Lower(MEMBERS_NAME), "pk")


@require_POST
def new_join_link(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = membership(request.user, course_id, INSTRUCTORS).course
    if "end" in request.POST:
        end_join_link(course)
        messages.success(request, _("The join link no longer works. Personal invitations still do."))
    else:
        replace_join_link(course)
        messages.success(request, _("This is the new link. The old one no longer works."))
    return redirect("people", course_id)
