from quizsite.lms.models.lti_course import Context, Passback, PassbackState, ResourceLink
from quizsite.lms.models.lti_platform import Identity, Launch, Platform, RegistrationLink, ToolKey
from quizsite.lms.models.webhook import Delivery, DeliveryState, Webhook

__all__ = [
    "Context",
    "Delivery",
    "DeliveryState",
    "Identity",
    "Launch",
    "Passback",
    "PassbackState",
    "Platform",
    "RegistrationLink",
    "ResourceLink",
    "ToolKey",
    "Webhook",
]
