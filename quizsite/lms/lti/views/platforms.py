"""The owner's pages for connecting an LMS, and the address at which one registers itself."""

import json
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizsite.lms.lti.claims import address
from quizsite.lms.lti.services import keys
from quizsite.lms.lti.services import platforms as services
from quizsite.lms.lti.tool import Tool
from quizsite.lms.lti.views.framing import framed_page, from_an_lms
from quizsite.lms.models import Platform
from quizzes.access import SignedInRequest
from quizzes.refusal import Refusal
from quizzes.views.feedback import refusals_as_messages
from quizzes.views.links import shared_link, site_address
from quizzes.views.pages import posted

_CANVAS = {
    "name": "Canvas",
    "issuer": "https://canvas.instructure.com",
    "login_url": "https://sso.canvaslms.com/api/lti/authorize_redirect",
    "token_url": "https://sso.canvaslms.com/login/oauth2/token",
    "keys_url": "https://sso.canvaslms.com/api/lti/security/jwks",
}


class PlatformForm(forms.ModelForm[Platform]):
    deployment_ids = forms.CharField(
        label=gettext_lazy("Deployment IDs"),
        help_text=gettext_lazy("With spaces between. You can also accept one after its first launch."),
        required=False,
        max_length=5000,
    )
    field_order = ["name", "issuer", "client_id", "deployment_ids", "keys_url", "token_url", "login_url"]

    class Meta:
        model = Platform
        fields = [
            "name",
            "issuer",
            "client_id",
            "keys_url",
            "token_url",
            "login_url",
            "token_audience",
            "is_active",
        ]
        labels = {
            "name": gettext_lazy("Name"),
            "issuer": gettext_lazy("Platform ID (issuer)"),
            "client_id": gettext_lazy("Client ID"),
            "keys_url": gettext_lazy("Public keyset URL"),
            "token_url": gettext_lazy("Access token URL"),
            "login_url": gettext_lazy("Authentication request URL"),
            "token_audience": gettext_lazy("Token audience"),
            "is_active": gettext_lazy("Accept its launches, and send it scores"),
        }
        help_texts = {
            "issuer": gettext_lazy("Exactly as the LMS shows it."),
            "token_audience": gettext_lazy("Moodle and Canvas need none."),
        }

    def clean(self) -> dict[str, Any] | None:
        for name in ("keys_url", "token_url", "login_url"):
            if name in self.cleaned_data and not address(self.cleaned_data, name):
                self.add_error(name, _("Give the whole address, starting with https://."))
        self.instance.deployments = self.cleaned_data.get("deployment_ids", "").replace(",", " ").split()
        return super().clean()


def platforms(request: SignedInRequest) -> HttpResponse:
    _require_owner(request)
    if "rotate" in request.POST:
        keys.rotate_key()
        messages.success(request, _("A new key signs from now on. The old one stays published for a week."))
        return redirect(request.path)
    if "withdraw" in request.POST:
        keys.withdraw_old_keys()
        return redirect(request.path)
    path = services.new_registration_link() if "link" in request.POST else ""
    tool = Tool(site_address(request))
    context = {
        "platforms": Platform.objects.annotate(course_count=Count("contexts")).order_by("pk"),
        "has_link": bool(path),
        "link": shared_link(request, path),
        "tool": tool,
        "canvas": json.dumps(tool.canvas_configuration(), indent=2),
        "keys": keys.published_keys(),
    }
    return render(request, "lms/platforms.html", context)


def platform(request: SignedInRequest, platform_id: int | None = None) -> HttpResponse:
    _require_owner(request)
    held = get_object_or_404(Platform, pk=platform_id) if platform_id else None
    if held and "accept" in request.POST:
        services.accept_deployment(held, str(request.POST["accept"]))
        return redirect("lms_platforms")
    if held and "remove" in request.POST:
        with refusals_as_messages(request):
            services.remove_platform(held)
        return redirect("lms_platforms")
    blank = _CANVAS if "canvas" in request.GET else {}
    initial = {"deployment_ids": " ".join(held.deployments)} if held else blank
    form = PlatformForm(posted(request), instance=held, initial=initial)
    if form.is_valid():
        services.save_platform(form.instance)
        messages.success(request, _("%s has been saved.") % form.instance.name)
        return redirect("lms_platforms")
    return render(request, "lms/platform.html", {"form": form, "platform": held})


@from_an_lms
def register(request: HttpRequest, secret: str) -> HttpResponse:
    link = services.find_registration_link(secret)
    if not (url := request.GET.get("openid_configuration")):
        raise Refusal(
            _("Paste this link into your LMS, where it asks for a tool's registration URL."), status=400
        )
    token = request.GET.get("registration_token", "")
    return framed_page(
        "registered", {"platform": services.register(link, url, token, Tool(site_address(request)))}
    )


def _require_owner(request: SignedInRequest) -> None:
    if not request.user.is_owner:
        raise PermissionDenied(_("Only the site's owner connects an LMS."))
