"""Finding a course by the code in its join link.

A code has 80 random bits, which is what keeps it from being guessed. Wrong ones are counted in memory, so
that a stranger's requests write nothing.
"""

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from quizzes.models import Course
from quizzes.refusal import Refusal

MOST_GUESSES = 10
PAUSE_SECONDS = 120


def course_to_join(request: HttpRequest, code: str) -> Course | None:
    """An account that guesses is paused. An address may be a room's, so a right code still works there."""
    guesser = f"wrong-join-codes:{request.user.pk or request.META.get('REMOTE_ADDR')}"
    guesses = cache.get(guesser, 0)
    course = Course.objects.filter(join_code=code, joins_by_link=True).first()
    if guesses >= MOST_GUESSES and (request.user.is_authenticated or course is None):
        message = _("Too many wrong links were tried. Check yours, and try again in two minutes.")
        raise Refusal(message, status=429)
    if course is None:
        cache.set(guesser, guesses + 1, PAUSE_SECONDS)
    return course
