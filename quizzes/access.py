"""Every page and API path finds its object here, through the user's membership. Anyone else gets a 404."""

from collections.abc import Collection
from typing import TYPE_CHECKING, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from quizzes.models import BankImport, Concept, Course, Group, Job, Membership, Note, Question, Quiz, Role
from quizzes.models.quiz import PUBLISHED
from quizzes.prepared import Given, Select

if TYPE_CHECKING:
    from quizsite.accounts.models import User

ANYONE = (Role.INSTRUCTOR, Role.ASSISTANT, Role.STUDENT)
STAFF = (Role.INSTRUCTOR, Role.ASSISTANT)
INSTRUCTORS = (Role.INSTRUCTOR,)

InCourse = TypeVar("InCourse", BankImport, Concept, Group, Job, Membership, Note, Question, Quiz)

_MEMBERSHIP = Select(
    Membership.objects.select_related("course").filter(user=Given("user"), course=Given("course"))
)
_QUIZ = Select(Quiz.objects.filter(pk=Given("pk")))


class SignedInRequest(HttpRequest):
    user: "User"


def membership(user: "User", course_id: int, roles: Collection[Role]) -> Membership:
    if user.only_course_id not in (None, course_id):
        raise Http404
    member = _MEMBERSHIP.or_404(user=user.pk, course=course_id)
    if member.role not in roles:
        only_staff = _("Only the course's instructors and assistants can see this.")
        raise PermissionDenied(
            only_staff if Role.ASSISTANT in roles else _("Only an instructor can do this.")
        )
    return member


def course_ids(user: "User") -> QuerySet[Membership, int]:
    """A subquery. Unlike a join through `memberships`, it leaves out the courses that dropped the user."""
    own = Membership.objects.filter(user=user.pk).values_list("course", flat=True)
    return own if user.only_course_id is None else own.filter(course=user.only_course_id)


def private_courses(user: "User") -> QuerySet[Course]:
    """The one that holds the user's own notes, if they have any."""
    own = Course.objects.filter(private_to=user)
    return own if user.only_course_id is None else own.none()


def require_whole_account(user: "User") -> None:
    """For what reaches beyond any one course."""
    if user.only_course_id is not None:
        raise PermissionDenied(_("This token is limited to one course."))


def find(
    user: "User", among: QuerySet[InCourse], object_id: int, roles: Collection[Role]
) -> tuple[InCourse, Membership]:
    found = get_object_or_404(among, pk=object_id)
    return found, membership(user, found.course_id, roles)


def quizzes_seen_by(member: Membership) -> QuerySet[Quiz]:
    quizzes = Quiz.objects.filter(course=member.course_id)
    return quizzes if member.is_staff else quizzes.filter(state__in=PUBLISHED)


def find_quiz(user: "User", quiz_id: int, roles: Collection[Role]) -> tuple[Quiz, Membership]:
    quiz = _QUIZ.or_404(pk=quiz_id)
    member = membership(user, quiz.course_id, ANYONE)
    if not (member.is_staff or quiz.is_published):
        raise Http404
    return quiz, member if member.role in roles else membership(user, quiz.course_id, roles)


def changing(request: HttpRequest) -> Collection[Role]:
    """For a page that assistants may read and only instructors may post to."""
    return INSTRUCTORS if request.method == "POST" else STAFF
