"""Choosing topics of the built-in course."""

from django.http import HttpResponse
from django.shortcuts import redirect

from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.library.course import topics
from quizzes.services.library import add_topics
from quizzes.views.pages import course_page


def library(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    if request.method == "POST":
        everything = [topic.id for topic in topics()]
        add_topics(member.course, everything if "all" in request.POST else request.POST.getlist("topic"))
        return redirect("notes", course_id)
    present = set(member.course.notes.values_list("library_topic", flat=True))
    return course_page(request, member, "notes/library.html", "notes", topics=topics(), present=present)
