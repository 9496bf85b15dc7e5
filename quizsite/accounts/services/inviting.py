"""Personal invitations to rostered students: by mail, or as links for the instructor to pass on."""

from collections.abc import Iterator, Sequence
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from quizsite.accounts.mail import letter
from quizsite.accounts.models import LinkPurpose, User
from quizsite.accounts.services.links import make_links
from quizzes.models import Job, JobKind, Membership
from quizzes.models.course import STAND_IN_PREFIX
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.courses import lock_course
from quizzes.storable import storable

# Mail servers limit how many messages one connection may carry.
_MAILS_A_CONNECTION = 20


def unclaimed(course_id: int) -> QuerySet[Membership]:
    """Those who come through an LMS need no invitation."""
    places = Membership.objects.filter(
        course=course_id, user__username__startswith=STAND_IN_PREFIX, lms_subject=""
    )
    return places.select_related("user").order_by("pk")


def invitation_links(places: Sequence[Membership]) -> Iterator[tuple[Membership, str]]:
    """Links that were given out before keep working."""
    for some in batches(places):
        yield from zip(some, make_links(LinkPurpose.CLAIM_PLACE, [each.user for each in some]), strict=True)


@transaction.atomic
def replace_invitation(place: Membership) -> str:
    if place.lms_subject:
        raise Refusal(_("They come in through the LMS, and need no link."), status=403)
    place.user.links.all().delete()
    return make_links(LinkPurpose.CLAIM_PLACE, [place.user])[0]


def mailings(course_id: int) -> QuerySet[Job]:
    return Job.objects.filter(course=course_id, kind=JobKind.SEND_INVITATIONS)


@transaction.atomic
def mail_invitations(sender: Membership, places: QuerySet[Membership], site: str) -> None:
    if not settings.SENDS_MAIL:
        raise Refusal(_("This site sends no mail. Download the links instead."))
    lock_course(sender.course_id)
    # Those in a mailing that is under way are left to it, so that a double click sends nothing twice.
    under_way = Job.objects.unfinished() & mailings(sender.course_id)
    queued = {place_id for job in under_way for place_id in job.arguments["place_ids"]}
    wanted = places.exclude(listed_email="").values_list("pk", flat=True)
    if place_ids := [place_id for place_id in wanted if place_id not in queued]:
        kind = JobKind.SEND_INVITATIONS
        jobs.enqueue(sender.course_id, kind, sender_id=sender.user_id, place_ids=place_ids, site=site)


def send_invitations(job: Job, sender_id: int, place_ids: list[int], site: str) -> None:
    sender = User.objects.get(pk=sender_id)
    # A job that is run again goes on where it stopped.
    waiting = unclaimed(job.course_id).exclude(listed_email="").exclude(invited_at__gte=job.created_at)
    refused: list[str] = []
    try:
        for start in range(0, len(place_ids), _MAILS_A_CONNECTION):
            with get_connection() as connection:
                for done, place_id in enumerate(place_ids[start : start + _MAILS_A_CONNECTION], start):
                    with jobs.step(job, done / len(place_ids), ""):
                        if (place := waiting.filter(pk=place_id).first()) is None:
                            continue
                        message = _invitation(job, place, sender, site)
                    try:
                        connection.send_messages([message])
                    except (SMTPRecipientsRefused, SMTPDataError, ValueError):
                        refused.append(place.listed_email)
                        jobs.renew_lease(job, report=", ".join(refused))
                    else:
                        Membership.objects.filter(pk=place.pk).update(invited_at=timezone.now())
    except OSError as problem:
        text = _("The mail server could not be used, so not every invitation was sent. It said: %s")
        raise Refusal(text % storable(str(problem))) from None


def _invitation(job: Job, place: Membership, sender: User, site: str) -> EmailMessage:
    [path] = make_links(LinkPurpose.CLAIM_PLACE, [place.user], mailed_to=place.listed_email)
    # No Reply-To: an answer would quote the link, which must stay with its mailbox.
    context = {
        "name": place.listed_name,
        "instructor": sender,
        "course": job.course.title,
        "url": site + path,
    }
    return letter("invitation", place.listed_email, **context)
