"""A quiz's access code. Wrong guesses are counted for each student, so a shared address locks nobody out."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from grading.models import WrongCode
from quizzes.models import Membership, Quiz
from quizzes.refusal import Refusal

MOST_GUESSES = 10
PAUSE = timedelta(minutes=2)


def require_access_code(quiz: Quiz, member: Membership, typed: str, now: datetime) -> None:
    if not quiz.access_code:
        return
    if not typed.strip():
        raise Refusal(_("This quiz needs the access code that your instructor gives out."), status=403)
    with transaction.atomic():
        Membership.objects.select_for_update().get(pk=member.pk)
        guesses = WrongCode.objects.filter(member=member)
        if guesses.filter(at__gt=now - PAUSE).count() >= MOST_GUESSES:
            raise Refusal(_("The code was wrong too many times. Try again in two minutes."), status=429)
        if constant_time_compare(_plain(typed), _plain(quiz.access_code)):
            return
        guesses.filter(at__lte=now - PAUSE).delete()
        WrongCode.objects.create(member=member, at=now)
    raise Refusal(_("That is not the access code."), status=403)


def _plain(code: str) -> str:
    """It is copied from a board, so case and spaces do not count."""
    return "".join(code.split()).casefold()
