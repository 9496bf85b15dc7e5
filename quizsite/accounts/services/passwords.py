"""A forgotten password: set again by a link from the mail, or from an instructor."""

from axes.utils import reset as end_lockout
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from quizsite.accounts.mail import letter, send_soon
from quizsite.accounts.models import LinkPurpose, PersonalLink, User
from quizsite.accounts.services.links import find_link, has_had_enough_mail, make_links, spend
from quizzes.models import Membership, Note, Role
from quizzes.refusal import Refusal


def may_reset(instructor: User, user: User) -> bool:
    """Whoever holds the link can sign in, so it must open nothing that the instructor cannot see already.

    A course that dropped the user counts too: their records there can come back.
    """
    if user.is_owner or user.can_teach or user.is_stand_in or user.is_from_lms or not instructor.is_active:
        return False
    taught = Membership.objects.filter(user=instructor, role=Role.INSTRUCTOR).values("course")
    elsewhere = Membership.with_dropped.filter(user=user).exclude(role=Role.STUDENT, course__in=taught)
    private = Note.objects.filter(course__private_to=user)
    return Membership.objects.filter(user=user).exists() and not elsewhere.exists() and not private.exists()


@transaction.atomic
def reset_link_from(instructor: User, user: User) -> str:
    if not may_reset(instructor, user):
        message = _("This account has private notes, or rights outside your courses, so you cannot reset it.")
        raise Refusal(message, status=403)
    user.links.filter(purpose=LinkPurpose.RESET_PASSWORD, mailed_to="").delete()
    return make_links(LinkPurpose.RESET_PASSWORD, [user], issuer=instructor)[0]


@transaction.atomic
def mail_reset_links(name_or_address: str, site: str) -> None:
    """Only to a confirmed address: a mistyped one would hand the account to a stranger."""
    named = Q(username=User.normalize_username(name_or_address)) | Q(email__iexact=name_or_address)
    for user in User.objects.filter(named, is_email_confirmed=True, is_active=True):
        if not has_had_enough_mail(user, user.email):
            [path] = make_links(LinkPurpose.RESET_PASSWORD, [user], mailed_to=user.email)
            send_soon(letter("reset_password", user.email, username=user.username, url=site + path))


def find_reset_link(secret: str) -> PersonalLink | None:
    link = find_link(LinkPurpose.RESET_PASSWORD, secret)
    return link if link and _still_holds(link, link.user) else None


def _still_holds(link: PersonalLink, user: User) -> bool:
    if link.issuer:
        return may_reset(link.issuer, user)
    return link.mailed_to.lower() == user.confirmed_email.lower()


def reset_password(link: PersonalLink, password: str) -> User:
    """Every session and token of the account ends with its old password."""
    # Before the transaction, which would keep SQLite's one writer for as long as the hash takes.
    encoded = make_password(password)
    with transaction.atomic():
        user = User.objects.select_for_update().get(pk=link.user_id)
        spend(link)
        if not _still_holds(link, user):
            raise Refusal(_("This link no longer works. Ask for a new one."))
        user.password = encoded
        user.save(update_fields=["password"])
        user.tokens.all().delete()
        end_lockout(username=user.username)
    if link.issuer and user.confirmed_email and settings.SENDS_MAIL:
        send_soon(letter("password_was_reset", user.email, username=user.username, instructor=link.issuer))
    return user
