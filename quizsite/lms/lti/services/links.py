"""Which quiz a link opens, and whether that is the only way in."""

from collections.abc import Iterable

from django.db import transaction

from quizsite.lms.lti.services.scheduling import compare_scores, crashed_passback
from quizsite.lms.models import Passback, PassbackState, Platform, ResourceLink
from quizzes.models import Quiz, WayIn


def place(quiz_ids: Iterable[int]) -> None:
    """An instructor's earlier choice stands."""
    Quiz.objects.filter(pk__in=quiz_ids, way_in=WayIn.NOT_PLACED).update(way_in=WayIn.LMS)


def set_way_in(quiz: Quiz, way_in: WayIn) -> None:
    Quiz.objects.filter(pk=quiz.pk).update(way_in=way_in)


@transaction.atomic
def point_link(link: ResourceLink, quiz: Quiz | None) -> None:
    link.quiz = quiz
    link.save(update_fields=["quiz"])
    if quiz:
        place([quiz.pk])
        compare_scores(quiz.course_id, quiz.pk)


@transaction.atomic
def set_sending(link: ResourceLink, sends_scores: bool) -> None:
    ResourceLink.objects.filter(pk=link.pk).update(sends_scores=sends_scores)
    compare_scores(link.context.course_id, link.quiz_id)


@transaction.atomic
def send_again(quiz: Quiz, only: ResourceLink | None = None) -> None:
    """Those that were sent go too, since somebody may have changed them in the LMS."""
    crashed_passback(quiz.course_id).delete()
    compare_scores(quiz.course_id, quiz.pk)
    Platform.objects.filter(contexts__course=quiz.course_id).update(rests_until=None)
    links = [only] if only else quiz.lms_links.all()
    Passback.objects.filter(link__in=links).exclude(state=PassbackState.HIDDEN).update(
        state=PassbackState.WAITING, tries=0, retry_at=None, error=""
    )
