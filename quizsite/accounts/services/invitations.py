"""Links that make instructors."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from quizsite.accounts.models import Invitation, User, digest
from quizzes.refusal import Refusal

INVITATION_LIFE = timedelta(days=7)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def invite(label: str = "", *, makes_owner: bool = False) -> str:
    """Returns the invitation's path, which cannot be looked up later."""
    secret = secrets.token_urlsafe(24)
    Invitation.objects.create(
        digest=digest(secret),
        label=label,
        makes_owner=makes_owner,
        expires_at=timezone.now() + INVITATION_LIFE,
    )
    return reverse("invitation", args=[secret])


def invite_owner() -> str | None:
    return None if User.objects.filter(is_owner=True).exists() else invite(makes_owner=True)


def withdraw_invitation(invitation: Invitation) -> None:
    invitation.delete()


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    # Each start prints another owner's link, and using one ends them all.
    spent = Invitation.objects.filter(
        **({"makes_owner": True} if invitation.makes_owner else {"pk": invitation.pk})
    )
    if not spent.delete()[0]:
        raise Refusal(_("This link has just been used. Ask for a new one."))
    user.can_teach = True
    user.is_owner |= invitation.makes_owner
    user.save()
