"""Personal links. Only their digests are stored, so none can be looked up later."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from quizsite.accounts.models import LinkPurpose, PersonalLink, User, digest
from quizzes.refusal import Refusal

LIFE = {
    LinkPurpose.CLAIM_PLACE: timedelta(days=30),
    LinkPurpose.RESET_PASSWORD: timedelta(days=1),
    LinkPurpose.CONFIRM_EMAIL: timedelta(days=7),
}
MAILS_IN_AN_HOUR = 5


def make_links(
    purpose: LinkPurpose, users: Sequence[User], *, mailed_to: str = "", issuer: User | None = None
) -> list[str]:
    """Returns their paths."""
    now = timezone.now()
    PersonalLink.objects.filter(expires_at__lte=now).delete()
    made = [secrets.token_urlsafe(24) for _user in users]
    PersonalLink.objects.bulk_create(
        PersonalLink(
            digest=digest(secret),
            purpose=purpose,
            user=user,
            mailed_to=mailed_to,
            issuer=issuer,
            password_digest=digest(user.password),
            expires_at=now + LIFE[purpose],
        )
        for user, secret in zip(users, made, strict=True)
    )
    return [reverse(purpose.value, args=[secret]) for secret in made]


def find_link(purpose: LinkPurpose, secret: str) -> PersonalLink | None:
    link = (
        PersonalLink.objects.select_related("user", "issuer")
        .filter(digest=digest(secret), purpose=purpose, expires_at__gt=timezone.now(), user__is_active=True)
        .first()
    )
    return link if link and link.password_digest == digest(link.user.password) else None


def spend(link: PersonalLink) -> None:
    """Of two who use it at once, one is refused."""
    if not PersonalLink.objects.filter(pk=link.pk).delete()[0]:
        raise Refusal(_("This link has just been used. Ask for a new one."))


def has_had_enough_mail(user: User, address: str) -> bool:
    """So that the site cannot be made to flood a mailbox."""
    recent = PersonalLink.objects.filter(created_at__gt=timezone.now() - timedelta(hours=1))
    asked_for = recent.exclude(mailed_to="").exclude(purpose=LinkPurpose.CLAIM_PLACE)
    return asked_for.filter(Q(user=user) | Q(mailed_to__iexact=address)).count() >= MAILS_IN_AN_HOUR
