from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from quizsite.lms.models import Delivery, DeliveryState, Webhook
from quizsite.lms.models.webhook import LONGEST_URL
from quizsite.lms.webhooks.access import find_webhook
from quizsite.lms.webhooks.services import managing
from quizzes.access import INSTRUCTORS, SignedInRequest, membership
from quizzes.ids import ids_in
from quizzes.models import EventKind
from quizzes.refusal import Refusal
from quizzes.views.feedback import refusals_as_messages
from quizzes.views.pages import course_page, page_of, posted


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Address"),
        max_length=LONGEST_URL,
        widget=forms.URLInput({"placeholder": "https://example.org/quizsite"}),
    )
    events = forms.MultipleChoiceField(
        label=_("Send a message when"),
        widget=forms.CheckboxSelectMultiple,
        initial=[EventKind.ATTEMPT_GRADED, EventKind.SCORE_CHANGED],
        choices=[
            (EventKind.ATTEMPT_GRADED, _("An attempt is graded")),
            (EventKind.SCORE_CHANGED, _("A score changes")),
            (EventKind.JOB_FINISHED, _("A job, such as an import, finishes")),
        ],
        error_messages={"required": _("Tick at least one.")},
    )


def webhooks(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    form = WebhookForm(posted(request))
    if form.is_valid():
        try:
            added = managing.add_webhook(member.course, **form.cleaned_data, now=timezone.now())
        except Refusal as problem:
            form.add_error("url", str(problem))
        else:
            messages.success(request, _("Added. Give the secret to the receiver, then send a test."))
            return redirect(f"{added.get_absolute_url()}?secret")
    failed = Delivery.objects.filter(webhook=OuterRef("pk"), state=DeliveryState.FAILED)
    held = member.course.webhooks.annotate(has_failed=Exists(failed))
    return course_page(request, member, "webhooks/list.html", "quizzes", form=form, webhooks=held)


def one_webhook(request: SignedInRequest, webhook_id: int) -> HttpResponse:
    webhook, member = find_webhook(request.user, webhook_id)
    if "do" in request.POST or "resend" in request.POST:
        with refusals_as_messages(request):
            return _act(request, webhook)
        return redirect(webhook)
    form = WebhookForm(posted(request), initial={"url": webhook.url, "events": webhook.events})
    if form.is_valid():
        try:
            managing.change_webhook(webhook, **form.cleaned_data, now=timezone.now())
        except Refusal as problem:
            form.add_error("url", str(problem))
        else:
            messages.success(request, _("The webhook has been saved."))
            return redirect(webhook)
    return course_page(
        request,
        member,
        "webhooks/webhook.html",
        "quizzes",
        webhook=webhook,
        form=form,
        **_log(request, webhook),
    )


def _log(request: SignedInRequest, webhook: Webhook) -> dict[str, Any]:
    undelivered = webhook.deliveries.exclude(state=DeliveryState.DELIVERED)
    shown = undelivered if "undelivered" in request.GET else webhook.deliveries.all()
    page = page_of(request, shown.select_related("student").order_by("-pk"), 50)
    is_untried = any(each.state == DeliveryState.WAITING and not each.tries for each in page)
    return {
        "page": page,
        "undelivered": undelivered.count(),
        "is_sending": is_untried and webhook.is_active and webhook.rests_until <= timezone.now(),
    }


def _act(request: SignedInRequest, webhook: Webhook) -> HttpResponse:
    now = timezone.now()
    match request.POST.get("do"):
        case "test":
            managing.send_test(webhook, now=now)
        case "on" | "off" as switch:
            managing.change_webhook(webhook, is_active=switch == "on", now=now)
        case "secret":
            managing.replace_secret(webhook, now=now)
            messages.success(request, _("Here is the new secret. The old one works for another day."))
            return redirect(f"{webhook.get_absolute_url()}?secret")
        case "delete":
            managing.delete_webhook(webhook)
            messages.success(request, _("The webhook has been deleted."))
            return redirect("webhooks", webhook.course_id)
        case "undelivered":
            _tell_resent(request, managing.resend_undelivered(webhook, now=now))
        case None:
            chosen = webhook.deliveries.filter(pk__in=ids_in(request.POST.getlist("resend")))
            _tell_resent(request, managing.resend(webhook, chosen, now=now))
    return redirect(webhook)


def _tell_resent(request: SignedInRequest, count: int) -> None:
    words = ngettext("%d message will be sent again.", "%d messages will be sent again.", count)
    messages.success(request, words % count)
