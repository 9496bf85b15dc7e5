"""A quiz in its LMS: the way in, and how far each score has got."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from quizsite.lms.lti.services.links import send_again, set_sending, set_way_in
from quizsite.lms.lti.sync_state import sync_states
from quizzes.access import SignedInRequest, changing, find_quiz
from quizzes.ids import ids_in
from quizzes.models import WayIn
from quizzes.views.pages import course_page

_WAYS = (WayIn.LMS, WayIn.ANY)


def quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    found, member = find_quiz(request.user, quiz_id, changing(request))
    if request.method != "POST":
        number = request.GET.get("page")
        links = [(link, Paginator(sync_states(link), 100).get_page(number)) for link in found.lms_links.all()]
        return course_page(request, member, "lms/quiz.html", "lms", quiz=found, links=links, ways=_WAYS)
    link = found.lms_links.filter(pk__in=ids_in(request.POST.getlist("link"))).first()
    if (way_in := request.POST.get("way_in")) in _WAYS:
        set_way_in(found, WayIn(str(way_in)))
        messages.success(request, _("The way in has been saved."))
    elif link and "sends" in request.POST:
        set_sending(link, request.POST["sends"] == "yes")
    elif "again" in request.POST:
        send_again(found, link)
        messages.success(request, _("The scores are being sent again."))
    return redirect(request.path)
