from typing import Any

from django.db import transaction
from rest_framework import serializers

from quizsite.accounts.models import User
from quizsite.accounts.roster.entries import Entry
from quizsite.accounts.services.claiming import hand_over
from quizsite.accounts.services.profile import change_profile
from quizsite.accounts.services.rosters import add_student, change_listing
from quizsite.accounts.views.people import LISTS, people_found
from quizsite.accounts.views.person import PEOPLE, free_places
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, all_named, an_id, optional_text, search
from quizzes.kinds.values import Json
from quizzes.models import Membership, Role
from quizzes.services.courses import change_role, enrol_again, remove_member


class MeSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    username = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=150, allow_blank=True)
    can_teach = serializers.BooleanField(read_only=True, help_text="Whether you can create courses.")


class ListingSerializer(Shape):
    name = serializers.CharField(max_length=150)
    student_number = optional_text(64)
    email = serializers.EmailField(
        max_length=254, allow_blank=True, default="", help_text="For their invitation."
    )


class PersonChangeSerializer(ListingSerializer):
    role = serializers.ChoiceField(Role.values)


class PersonSerializer(Shape):
    """Someone's place in one course. Other paths take its `id` as `person`."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    username = serializers.CharField(source="user.username", help_text="Made up, until they have an account.")
    student_number = serializers.CharField(allow_blank=True)
    email = serializers.CharField(source="listed_email", allow_blank=True)
    role = serializers.ChoiceField(Role.values)
    group = serializers.IntegerField(source="group_id", allow_null=True)
    unclaimed = serializers.BooleanField(source="user.is_stand_in", help_text="They have no account yet.")
    lms_subject = serializers.CharField(allow_blank=True, help_text="Who they are in the course's LMS.")
    invited_at = serializers.DateTimeField(allow_null=True)
    dropped_at = serializers.DateTimeField(allow_null=True)


class PeopleFilter(Shape):
    q = search()
    show = serializers.ChoiceField(list(LISTS), default="enrolled")
    role = serializers.ChoiceField(Role.values, required=False)
    group = an_id(required=False)


class RosterPlaceSerializer(Shape):
    person = an_id(help_text="The unclaimed entry of the roster.")


class Me(Endpoint):
    keeps_to_the_course = ("GET",)

    @operation("Read whose token this is", (), MeSerializer)
    def get(self) -> User:
        return self.request.user

    @operation("Change your name", (), MeSerializer, body=MeSerializer)
    def patch(self) -> User:
        user = self.request.user
        change_profile(user, self.body.get("name", user.name), user.email)
        return user


class People(Endpoint):
    @operation("List a course's people", STAFF, PersonSerializer(many=True), query=PeopleFilter)
    def get(self, course_id: int) -> Any:
        everyone = Membership.with_dropped.filter(course=self.course(course_id))
        wanted = everyone.filter(LISTS[self.query["show"]][1], **self.filters("role", "group"))
        return people_found(wanted, self.query["q"])

    @operation("Put a student on the roster", INSTRUCTORS, PersonSerializer, 201, body=ListingSerializer)
    def post(self, course_id: int) -> Membership:
        """They claim their place through an invitation."""
        return add_student(self.course(course_id), _entry(self.body))


def _entry(listing: Json) -> Entry:
    return Entry(0, listing["name"], listing["student_number"], listing["email"])


class Person(Endpoint):
    @operation("Read a person", STAFF, PersonSerializer)
    def get(self, membership_id: int) -> Membership:
        return self.find(PEOPLE, membership_id)

    @operation(
        "Change a person's role or listing", INSTRUCTORS, PersonSerializer, body=PersonChangeSerializer
    )
    def patch(self, membership_id: int) -> Membership:
        person, asked = self.find(PEOPLE, membership_id), self.body
        held = {"name": person.name, "student_number": person.student_number, "email": person.listed_email}
        with transaction.atomic():
            if _entry(held | asked) != _entry(held):
                change_listing(person, _entry(held | asked))
            if asked.get("role", person.role) != person.role:
                change_role(person, Role(asked["role"]))
        return PEOPLE.get(pk=membership_id)

    @operation("Drop a person", INSTRUCTORS)
    def delete(self, membership_id: int) -> None:
        """Their scores are kept."""
        remove_member(self.find(PEOPLE, membership_id))


class EnrolAgain(Endpoint):
    @operation("Enrol a dropped person again", INSTRUCTORS, PersonSerializer)
    def post(self, membership_id: int) -> Membership:
        enrol_again(self.find(PEOPLE, membership_id))
        return PEOPLE.get(pk=membership_id)


class TakePlace(Endpoint):
    @operation(
        "Give a student their place on the roster", INSTRUCTORS, PersonSerializer, body=RosterPlaceSerializer
    )
    def post(self, membership_id: int) -> Membership:
        """For someone who came by the join link. They get the entry's number, group and records."""
        joined = self.find(PEOPLE, membership_id)
        [place] = all_named(free_places(joined), [self.body["person"]], "person").values()
        hand_over(place, joined.user)
        return PEOPLE.get(course=joined.course_id, user=joined.user_id)
