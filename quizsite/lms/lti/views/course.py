"""A course's connection to its LMS: its links, its roster, and who is who."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Count, Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from quizsite.lms.lti.services import people
from quizsite.lms.lti.services.connecting import connect, connection_code, is_blank
from quizsite.lms.lti.services.copies import answer_request, asking_for_copies
from quizsite.lms.lti.services.links import point_link
from quizsite.lms.lti.services.scheduling import queue_roster
from quizsite.lms.models import Context, PassbackState, Platform, ResourceLink
from quizzes.access import ANYONE, SignedInRequest, changing, membership
from quizzes.ids import ids_in
from quizzes.models import Membership, Quiz
from quizzes.refusal import Refusal
from quizzes.views.feedback import refusals_as_messages
from quizzes.views.pages import course_page


def course(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    context = Context.objects.select_related("platform", "roster_job").filter(course=course_id).first()
    if request.method == "POST":
        with refusals_as_messages(request):
            messages.success(request, _act(request.POST, member, context))
        # Connecting moves it to another course.
        return redirect("course_lms", context.course_id if context else course_id)
    return course_page(
        request,
        member,
        "lms/course.html",
        "lms",
        context=context,
        has_platforms=Platform.objects.filter(is_active=True).exists(),
        code=connection_code(member, timezone.now()) if member.is_instructor else "",
        requests={link.context_id: link.context for link in asking_for_copies(course_id)}.values(),
        **(_connected(context) if context else {}),
    )


def _connected(context: Context) -> dict[str, object]:
    entries = list(people.not_from_lms(context.course_id))
    students = list(people.from_lms(context.course_id)) if entries else []
    likely = people.likely_pairs(entries, students)
    troubled = Q(passbacks__state=PassbackState.REFUSED) | Q(passbacks__error__gt="")
    return {
        "links": context.links.select_related("quiz")
        .annotate(
            sent=Count("passbacks", filter=Q(passbacks__state=PassbackState.SENT)),
            troubled=Count("passbacks", filter=troubled),
        )
        .order_by("pk"),
        "quizzes": Quiz.objects.filter(course=context.course_id).order_by("-pk"),
        "is_blank": is_blank(context.course_id),
        "entries": entries,
        "students": students,
        "student_count": people.from_lms(context.course_id).count(),
        "likely": [(entry, likely[entry.pk]) for entry in entries if entry.pk in likely],
    }


def _act(form: QueryDict, member: Membership, context: Context | None) -> str:
    if "grant" in form or "deny" in form:
        answer_request(member.course_id, _id(form, "asker"), is_granted="grant" in form)
        return _("They get a copy.") if "grant" in form else _("They get no copy.")
    if context is None:
        raise Refusal(_("This course is not connected to an LMS."))
    if "connect" in form:
        connect(context, form.get("code", ""), timezone.now())
        return _("Your course in the LMS now leads to this one.")
    if "roster" in form:
        queue_roster(context)
        return _("The roster is being fetched.")
    if "link" in form:
        link = get_object_or_404(context.links, pk=_id(form, "link"), key="")
        quizzes = Quiz.objects.filter(course=member.course_id, pk__in=ids_in(form.getlist("quiz")))
        point_link(link, quizzes.first())
        return _("The link has been saved.")
    pairs = [ids_in(each.split()) for each in form.getlist("pair")]
    pairs += [[_id(form, "entry"), _id(form, "person")]] if "entry" in form else []
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise Refusal(_("Choose whom to link."))
    for entry, person in pairs:
        people.link_student(member.course_id, entry, person)
    return _("Linked. Their numbers, accommodations and scores are now together.")


def _id(form: QueryDict, name: str) -> int:
    if not (found := ids_in(form.getlist(name))):
        raise BadRequest
    return found[0]


def arrive(request: SignedInRequest, link_id: int) -> HttpResponse:
    """Where a link leads while its quiz is not in this course."""
    link = get_object_or_404(ResourceLink.objects.select_related("context", "quiz"), pk=link_id)
    member = membership(request.user, link.context.course_id, ANYONE)
    if link.quiz:
        url = (link.quiz if member.is_staff else member.course).get_absolute_url()
        return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
    return course_page(request, member, "lms/arrive.html", "lms", link=link, job=link.context.copy_job)
