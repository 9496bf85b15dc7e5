"""The links by which students come into a course."""

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework import serializers

from quizsite.accounts.services.inviting import (
    invitation_links,
    mail_invitations,
    mailings,
    replace_invitation,
    unclaimed,
)
from quizsite.accounts.services.passwords import reset_link_from
from quizsite.accounts.views.person import PEOPLE
from quizzes.access import INSTRUCTORS, STAFF, require_whole_account
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, all_named, ids
from quizzes.kinds.values import Json
from quizzes.models import Course, Membership
from quizzes.refusal import Refusal
from quizzes.services.courses import end_join_link, replace_join_link
from quizzes.views.links import site_address


class JoinLinkSerializer(Shape):
    url = serializers.URLField(allow_null=True, help_text="Null once it has been ended.")


class LinkSerializer(Shape):
    person = serializers.IntegerField()
    url = serializers.URLField(help_text="It works once, and is shown only now.")


class LinksSerializer(Shape):
    links = LinkSerializer(many=True)


class InviteesSerializer(Shape):
    people = ids(required=False, help_text="Default: all who have no account yet.")


class MailingSerializer(InviteesSerializer):
    again = serializers.BooleanField(default=False, help_text="Also those who have been mailed before.")


class MailJobSerializer(Shape):
    job = serializers.IntegerField(allow_null=True, help_text="The course's latest mailing.")


def _invitees(course: Course, asked: Json) -> QuerySet[Membership]:
    places = unclaimed(course.pk)
    return places.filter(pk__in=all_named(places, asked["people"], "people")) if "people" in asked else places


class JoinLink(Endpoint):
    def _link(self, course: Course) -> Json:
        url = site_address(self.request) + reverse("join", args=[course.join_code])
        return {"url": url if course.joins_by_link else None}

    @operation("Read the join link", STAFF, JoinLinkSerializer)
    def get(self, course_id: int) -> Json:
        return self._link(self.course(course_id))

    @operation("Replace the join link", INSTRUCTORS, JoinLinkSerializer)
    def post(self, course_id: int) -> Json:
        replace_join_link(self.course(course_id))
        return self._link(self.course(course_id))

    @operation("End the join link", INSTRUCTORS)
    def delete(self, course_id: int) -> None:
        end_join_link(self.course(course_id))


class Links(Endpoint):
    is_replayed = False

    @operation("Make personal invitations", INSTRUCTORS, LinksSerializer, 201, body=InviteesSerializer)
    def post(self, course_id: int) -> Json:
        """Links that were made before keep working."""
        made, site = (
            invitation_links(list(_invitees(self.course(course_id), self.body))),
            site_address(self.request),
        )
        return {"links": [{"person": place.pk, "url": site + path} for place, path in made]}


class Mail(Endpoint):
    @operation("Mail personal invitations", INSTRUCTORS, MailJobSerializer, 202, body=MailingSerializer)
    def post(self, course_id: int) -> Json:
        places = _invitees(self.course(course_id), self.body)
        wanted = places if self.body["again"] else places.filter(invited_at=None)
        mail_invitations(self.member, wanted, site_address(self.request))
        return {"job": mailings(course_id).values_list("pk", flat=True).last()}


class PersonalLink(Endpoint):
    is_replayed = False

    @operation("Make one person's link", INSTRUCTORS, LinkSerializer, 201)
    def post(self, membership_id: int) -> Json:
        """An invitation for someone without an account, and else a password reset. It ends the one before."""
        person, user = self.find(PEOPLE, membership_id), self.request.user
        if person.dropped_at:
            raise Refusal(_("Enrol them again first."))
        if person.user.is_stand_in:
            path = replace_invitation(person)
        else:
            # Their account may be in other courses too.
            require_whole_account(user)
            path = reset_link_from(user, person.user)
        return {"person": person.pk, "url": site_address(self.request) + path}
