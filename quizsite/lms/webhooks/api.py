import json
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import serializers

from quizsite.lms.models import Delivery, DeliveryState, Webhook
from quizsite.lms.models.webhook import LONGEST_URL
from quizsite.lms.webhooks.access import find_webhook
from quizsite.lms.webhooks.services import managing
from quizzes.access import INSTRUCTORS
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import CountSerializer, Shape
from quizzes.models import EventKind


def _events(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.ChoiceField(EventKind.values), min_length=1, max_length=10, **options
    )


class NewWebhookSerializer(Shape):
    url = serializers.CharField(max_length=LONGEST_URL)
    events = _events(default=EventKind.values)


class WebhookChangeSerializer(NewWebhookSerializer):
    is_active = serializers.BooleanField()


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    events = _events(read_only=True)

    class Meta:
        model = Webhook
        fields = read_only_fields = ["id", "course", "url", "events", "is_active", "problem", "created_at"]


class WebhookWithSecretSerializer(WebhookSerializer):
    class Meta(WebhookSerializer.Meta):
        fields = read_only_fields = [*WebhookSerializer.Meta.fields, "secret"]


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    payload = serializers.SerializerMethodField()

    class Meta:
        model = Delivery
        fields = read_only_fields = [
            *("id", "message_id", "event", "payload", "state", "queued_at"),
            *("due_at", "tries", "tried_at", "status", "error"),
        ]

    def get_payload(self, delivery: Delivery) -> dict[str, Any]:
        return dict(json.loads(delivery.body))


class DeliveryQuerySerializer(Shape):
    state = serializers.ChoiceField(DeliveryState.values, required=False)


class Webhooks(Endpoint):
    @operation("List a course's webhooks", INSTRUCTORS, WebhookSerializer(many=True))
    def get(self, course_id: int) -> Any:
        return self.course(course_id).webhooks.all()

    @operation("Add a webhook", INSTRUCTORS, WebhookWithSecretSerializer, 201, body=NewWebhookSerializer)
    def post(self, course_id: int) -> Webhook:
        return managing.add_webhook(self.course(course_id), **self.body, now=timezone.now())


class AboutAWebhook(Endpoint):
    def webhook(self, webhook_id: int) -> Webhook:
        return find_webhook(self.request.user, webhook_id)[0]


class OneWebhook(AboutAWebhook):
    @operation("Read a webhook", INSTRUCTORS, WebhookSerializer)
    def get(self, webhook_id: int) -> Webhook:
        return self.webhook(webhook_id)

    @operation("Change a webhook", INSTRUCTORS, WebhookSerializer, body=WebhookChangeSerializer)
    def patch(self, webhook_id: int) -> Webhook:
        webhook = self.webhook(webhook_id)
        managing.change_webhook(webhook, **self.body, now=timezone.now())
        return webhook

    @operation("Delete a webhook", INSTRUCTORS)
    def delete(self, webhook_id: int) -> None:
        managing.delete_webhook(self.webhook(webhook_id))


class Secret(AboutAWebhook):
    @operation("Replace a webhook's secret", INSTRUCTORS, WebhookWithSecretSerializer)
    def post(self, webhook_id: int) -> Webhook:
        webhook = self.webhook(webhook_id)
        managing.replace_secret(webhook, now=timezone.now())
        return webhook


class Trial(AboutAWebhook):
    @operation("Send a test message", INSTRUCTORS, DeliverySerializer, 202)
    def post(self, webhook_id: int) -> Delivery:
        return managing.send_test(self.webhook(webhook_id), now=timezone.now())


class Deliveries(AboutAWebhook):
    @operation(
        "List a webhook's deliveries",
        INSTRUCTORS,
        DeliverySerializer(many=True),
        query=DeliveryQuerySerializer,
    )
    def get(self, webhook_id: int) -> Any:
        return self.webhook(webhook_id).deliveries.filter(**self.filters("state"))


class ResendAll(AboutAWebhook):
    @operation("Resend all that is undelivered", INSTRUCTORS, CountSerializer, 202)
    def post(self, webhook_id: int) -> dict[str, int]:
        return {"count": managing.resend_undelivered(self.webhook(webhook_id), now=timezone.now())}


class Resend(AboutAWebhook):
    @operation("Resend a delivery", INSTRUCTORS, DeliverySerializer, 202)
    def post(self, webhook_id: int, delivery_id: int) -> Delivery:
        webhook = self.webhook(webhook_id)
        chosen = webhook.deliveries.filter(pk=get_object_or_404(webhook.deliveries, pk=delivery_id).pk)
        managing.resend(webhook, chosen, now=timezone.now())
        return get_object_or_404(chosen)
