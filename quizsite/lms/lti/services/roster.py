"""The job that makes a course's people the LMS's: Names and Role Provisioning Services."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.utils.translation import gettext as _

from quizsite.accounts.services.rosters import new_stand_ins
from quizsite.lms.lti.addresses import with_query
from quizsite.lms.lti.claims import ROSTER_SCOPE, Person, identifier, items, person_in, text
from quizsite.lms.lti.client import Client, Rejected
from quizsite.lms.lti.services.scheduling import compare_scores
from quizsite.lms.models import Context
from quizsite.lms.outbound import Unreachable
from quizzes.models import Job, Membership, Role
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.batches import batches
from quizzes.services.courses import drop
from quizzes.student_numbers import number_key, student_numbers

PAGE_SIZE = 200
# For so long a launch outweighs the roster. Moodle launches its administrators and non-editing teachers as
# instructors, and lists the first not at all and the second as learners.
VISIT = timedelta(hours=12)
_MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


def fetch_roster(job: Job) -> None:
    contexts = Context.objects.filter(course=job.course_id, platform__is_active=True)
    if (context := contexts.first()) is None:
        return
    people = _people(job, context)
    tied = Membership.with_dropped.filter(course=job.course_id).exclude(lms_subject="").select_related("user")
    known = set(tied.values_list("lms_subject", flat=True))
    locked = Context.objects.select_for_update(no_key=True).filter(pk=context.pk, course=job.course_id)
    new = [each for each in people.values() if each.role == Role.STUDENT and each.subject not in known]
    for some in batches(new):
        with jobs.step(job, 0.5, ""):
            # With the lock, no launch adds one of them at the same time.
            if locked.first():
                there = set(
                    tied.filter(lms_subject__in=[each.subject for each in some]).values_list(
                        "lms_subject", flat=True
                    )
                )
                _add(job.course_id, [each for each in some if each.subject not in there])
    differing = [each.pk for each in tied if _differs(each, people.get(each.lms_subject), job)]
    for ids in batches(differing, rows=20):
        with jobs.step(job, 0.9, ""):
            for member in tied.filter(pk__in=ids) if locked.first() else []:
                if _differs(member, person := people.get(member.lms_subject), job):
                    _follow(member, person)
    if differing:
        compare_scores(job.course_id)


def _people(job: Job, context: Context) -> dict[str, Person]:
    """All pages are read before anything changes, so that half a list drops nobody."""
    client = Client(context.platform, partial(jobs.keep_lease, job))
    people: dict[str, Person] = {}
    try:
        for page in client.pages(with_query(context.roster_url, limit=PAGE_SIZE), ROSTER_SCOPE, _MEDIA_TYPE):
            if not (isinstance(page, dict) and isinstance(page.get("members"), list)):
                raise Refusal(_("The LMS's roster could not be read."))
            for each in page["members"]:
                if isinstance(each, dict) and (subject := identifier(each, "user_id")):
                    roles = items(each, "roles")
                    person = person_in(each, subject, roles, text(each, "lis_person_sourcedid"))
                    is_there = text(each, "status").lower() in ("", "active") and _TEST_USER not in roles
                    if is_there or subject not in people:
                        people[subject] = person if is_there else replace(person, role=None)
    except (Unreachable, Rejected) as problem:
        raise Refusal(str(problem)) from None
    if not people:
        raise Refusal(_("The LMS lists nobody in this course, so nothing was changed."))
    return people


def _add(course_id: int, people: list[Person]) -> None:
    """A number that a roster entry has is left to it: only an instructor says that two are one person."""
    taken = set(map(number_key, student_numbers(course_id).values()))
    members = []
    for user, person in zip(new_stand_ins([each.name or each.email for each in people]), people, strict=True):
        number = "" if number_key(person.number) in taken else person.number
        taken.add(number_key(number))
        members.append(
            Membership(
                course_id=course_id,
                user=user,
                role=Role.STUDENT,
                lms_subject=person.subject,
                student_number=number,
                listed_name=person.name,
                listed_email=person.email,
            )
        )
    Membership.objects.bulk_create(members)


def _role(member: Membership, person: Person | None) -> Role | None:
    """Staff get their place by launching: a stand-in is always a student."""
    role = person.role if person else None
    return None if member.user.is_stand_in and role != Role.STUDENT else role


def _differs(member: Membership, person: Person | None, job: Job) -> bool:
    is_visitor = member.is_staff and (person is None or person.role == Role.STUDENT)
    if member.launched_at and member.launched_at > job.created_at - (VISIT if is_visitor else timedelta()):
        return False
    if member.dropped_at:
        return member.is_dropped_by_lms and _role(member, person) is not None
    return _role(member, person) != member.role


def _follow(member: Membership, person: Person | None) -> None:
    if role := _role(member, person):
        Membership.with_dropped.filter(pk=member.pk).update(role=role, dropped_at=None)
    else:
        drop([member.pk], by_lms=True)
