"""A user's own name and e-mail address."""

from django.db import transaction
from django.utils.translation import gettext as _

from quizsite.accounts.mail import letter, send_soon
from quizsite.accounts.models import LinkPurpose, PersonalLink, User
from quizsite.accounts.services.links import has_had_enough_mail, make_links, spend
from quizzes.refusal import Refusal


def change_profile(user: User, name: str, email: str) -> None:
    user.is_email_confirmed &= email.lower() == user.email.lower()
    user.name, user.email = name, email
    user.save(update_fields=["name", "email", "is_email_confirmed"])


@transaction.atomic
def ask_to_confirm(user: User, site: str) -> bool:
    """Returns whether a mail is on its way."""
    if has_had_enough_mail(user, user.email):
        return False
    [path] = make_links(LinkPurpose.CONFIRM_EMAIL, [user], mailed_to=user.email)
    send_soon(letter("confirm_email", user.email, username=user.username, url=site + path))
    return True


@transaction.atomic
def confirm_email(link: PersonalLink) -> None:
    spend(link)
    if not User.objects.filter(pk=link.user_id, email__iexact=link.mailed_to).update(is_email_confirmed=True):
        raise Refusal(_("This link was sent to an address that your account no longer has."))
