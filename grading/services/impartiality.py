"""A student who joins the staff keeps their attempts, and must not be the one to change them."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from grading.models import Attempt
from quizzes.refusal import Refusal

if TYPE_CHECKING:
    from quizsite.accounts.models import User


def refuse_own(attempt: Attempt, by: "User") -> None:
    """A preview counts for nothing, so staff may do as they like with their own."""
    if attempt.user_id == by.pk and not attempt.is_preview:
        raise Refusal(_("You made this attempt as a student, so a colleague has to do this."), status=403)
