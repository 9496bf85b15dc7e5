from quizsite.lms.models.lti_course import Context, Passback, PassbackState, ResourceLink
from quizsite.lms.models.lti_platform import Identity, Launch, Platform, RegistrationLink, ToolKey

__all__ = [
    "Context",
    "Identity",
    "Launch",
    "Passback",
    "PassbackState",
    "Platform",
    "RegistrationLink",
    "ResourceLink",
    "ToolKey",
]
