"""The owner's page for inviting instructors."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizsite.accounts.forms import InviteForm
from quizsite.accounts.models import User
from quizsite.accounts.services.invitations import invite, open_invitations, withdraw_invitation
from quizzes.access import SignedInRequest
from quizzes.views.links import shared_link


def instructors(request: SignedInRequest) -> HttpResponse:
    _require_owner(request)
    form = InviteForm(request.POST if request.method == "POST" else None)
    path = invite(form.cleaned_data["label"]) if form.is_valid() else ""
    context = {
        "form": InviteForm() if path else form,
        "invited": bool(path),
        "link": shared_link(request, path),
        "invitations": open_invitations().order_by("-pk"),
        "instructors": User.objects.filter(can_teach=True).order_by("pk"),
    }
    return render(request, "accounts/instructors.html", context)


@require_POST
def withdraw(request: SignedInRequest, invitation_id: int) -> HttpResponse:
    _require_owner(request)
    withdraw_invitation(get_object_or_404(open_invitations(), pk=invitation_id))
    return redirect("instructors")


def _require_owner(request: SignedInRequest) -> None:
    if not request.user.is_owner:
        raise PermissionDenied(_("Only the site's owner invites instructors."))
