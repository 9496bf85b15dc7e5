"""Inviting everyone on a roster who has no account yet."""

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from quizsite.accounts.services.inviting import invitation_links, mail_invitations, mailings, unclaimed
from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.views.links import site_address
from quizzes.views.spreadsheets import csv_response


@require_POST
def invite(request: SignedInRequest, course_id: int) -> HttpResponseBase:
    member = membership(request.user, course_id, INSTRUCTORS)
    places, site = unclaimed(course_id), site_address(request)
    if whom := request.POST.get("mail"):
        mail_invitations(member, places if whom == "all" else places.filter(invited_at=None), site)
        return redirect("people", course_id)
    rows = [
        [place.listed_name, place.student_number, place.listed_email, site + path]
        for place, path in invitation_links(list(places))
    ]
    return csv_response(
        f"invitations-course-{course_id}.csv", [["name", "student_number", "email", "link"], *rows]
    )


def progress(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    mailing = mailings(course_id).last()
    response = render(request, "courses/mailing.html", {"course": member.course, "mailing": mailing})
    if not (mailing and mailing.is_unfinished):
        response["HX-Refresh"] = "true"
    return response
