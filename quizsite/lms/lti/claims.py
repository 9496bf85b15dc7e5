"""What an LMS says, as plain values. LMSs differ: ids come as numbers, and an empty object as a list."""

import re
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from quizsite.lms.lti.addresses import host_of
from quizzes.models import Role
from quizzes.refusal import Refusal
from quizzes.storable import storable

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COLUMN_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
SCOPES = [SCORE_SCOPE, COLUMN_SCOPE, ROSTER_SCOPE]
VERSION = "1.3.0"
OPEN_LINK, CHOOSE_CONTENT = "LtiResourceLinkRequest", "LtiDeepLinkingRequest"

Json = dict[str, Any]

# Roles in the course only: Canvas also lists those that the user has anywhere in the school.
_COURSE_ROLE = re.compile(r"(?:http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/])?(\w+)(?:#(\w+))?")


def part(claims: Json, name: str) -> Json:
    value = claims.get(name)
    return value if isinstance(value, dict) else {}


def items(claims: Json, name: str) -> list[Any]:
    value = claims.get(name)
    return value if isinstance(value, list) else []


def text(claims: Json, name: str, longest: int = 200) -> str:
    value = claims.get(name)
    return " ".join(storable(str(value)).split())[:longest] if type(value) in (str, int) else ""


def identifier(claims: Json, name: str) -> str:
    """Never shortened or tidied, which could make two into one."""
    value = claims.get(name)
    found = str(value) if type(value) in (str, int) else ""
    return found if len(found) <= 255 and storable(found) == found else ""


def address(claims: Json, name: str) -> str:
    url = text(claims, name, 8000)
    return url if re.match("https?://", url) and host_of(url) else ""


def role_in(roles: list[Any]) -> Role | None:
    matches = [match for each in roles if (match := _COURSE_ROLE.fullmatch(str(each).strip()))]
    principal = {match[1] for match in matches}
    if "TeachingAssistant" in principal or any(
        match[1] == "Instructor" and (match[2] or "").startswith(("TeachingAssistant", "Grader"))
        for match in matches
    ):
        return Role.ASSISTANT
    if principal & {"Instructor", "Administrator"}:
        return Role.INSTRUCTOR
    return Role.STUDENT if "Learner" in principal else None


@dataclass(frozen=True)
class Person:
    subject: str
    role: Role | None
    name: str
    email: str
    number: str


def person_in(claims: Json, subject: str, roles: list[Any], number: str) -> Person:
    email = text(claims, "email", 254)
    try:
        validate_email(email)
    except ValidationError:
        email = ""
    name = text(claims, "name") or f"{text(claims, 'given_name')} {text(claims, 'family_name')}".strip()
    # Canvas sends the name of a variable for which it has no value.
    is_number = len(number) <= 64 and not number.startswith("$")
    return Person(subject, role_in(roles), name[:150], email, number if is_number else "")


@dataclass(frozen=True)
class Message:
    kind: str
    person: Person
    deployment: str
    product: str
    context_id: str
    context_title: str
    roster_url: str
    columns_url: str
    link_id: str
    link_title: str
    key: str
    column_url: str
    # The deep linking settings.
    choosing: Json

    @property
    def return_url(self) -> str:
        return address(self.choosing, "deep_link_return_url")


def read_message(claims: Json) -> Message:
    context, link, grades = (part(claims, name) for name in (f"{LTI}context", f"{LTI}resource_link", GRADES))
    number = text(part(claims, f"{LTI}lis"), "person_sourcedid")
    scopes = items(grades, "scope")
    message = Message(
        kind=text(claims, f"{LTI}message_type"),
        person=person_in(claims, identifier(claims, "sub"), items(claims, f"{LTI}roles"), number),
        deployment=identifier(claims, f"{LTI}deployment_id"),
        product=text(part(claims, f"{LTI}tool_platform"), "product_family_code"),
        context_id=identifier(context, "id"),
        context_title=text(context, "title") or text(context, "label") or _("Course"),
        roster_url=address(part(claims, ROSTER), "context_memberships_url"),
        columns_url=address(grades, "lineitems") if COLUMN_SCOPE in scopes else "",
        link_id=identifier(link, "id"),
        link_title=text(link, "title"),
        key=text(part(claims, f"{LTI}custom"), "quiz", 32),
        column_url=address(grades, "lineitem") if SCORE_SCOPE in scopes else "",
        choosing=part(claims, f"{DEEP_LINKING}deep_linking_settings"),
    )
    if cause := _fault(message, text(claims, f"{LTI}version")):
        raise Refusal(cause, status=400)
    return message


def _fault(message: Message, version: str) -> str:
    if version != VERSION or message.kind not in (OPEN_LINK, CHOOSE_CONTENT):
        return _("The LMS sent a kind of message that Quizsite does not take. It needs LTI 1.3.")
    if not message.person.subject:
        return _("The LMS did not say who you are. Sign in there first.")
    if not message.context_id:
        return _("Open Quizsite from inside a course.")
    if not (message.link_id if message.kind == OPEN_LINK else message.return_url):
        return _("The LMS left out which link was opened, or where to return to.")
    return ""
