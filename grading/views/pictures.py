from typing import TYPE_CHECKING

from django.http import Http404, HttpResponse

from grading.access import find_picture
from grading.practice.access import find_practised_picture
from quizzes.access import SignedInRequest

if TYPE_CHECKING:
    from quizsite.accounts.models import User


def picture(request: SignedInRequest, digest: str) -> HttpResponse:
    return picture_for(request.user, digest)


def picture_for(user: "User", digest: str) -> HttpResponse:
    try:
        found = find_picture(user, digest)
    except Http404:
        found = find_practised_picture(user, digest)
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(bytes(found.content), content_type=found.media_type, headers=headers)
