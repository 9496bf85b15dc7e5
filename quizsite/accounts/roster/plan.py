"""What a roster would change in a course."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from quizsite.accounts.models import digest
from quizsite.accounts.roster.entries import Entry, Remark, Roster
from quizsite.accounts.roster.matching import Certainty, Match, has_another_name, match
from quizzes.models import Course, Membership
from quizzes.student_numbers import number_key


class Difference(NamedTuple):
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Change:
    member: Membership
    # The member as they would be listed. An empty cell takes nothing away.
    listing: Entry
    # The row as it stands, in case that this is someone else.
    entry: Entry
    is_likely: bool

    @property
    def differences(self) -> list[Difference]:
        before, after = listing_of(self.member), self.listing
        every = (
            Difference(_("Name"), before.name, after.name),
            Difference(_("Student number"), before.number, after.number),
            Difference(_("E-mail address"), before.email, after.email),
            Difference(_("Group"), before.section, after.section),
        )
        return [each for each in every if each.before != each.after]


@dataclass
class Plan:
    course: Course
    remarks: list[Remark]
    added: list[Entry] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    # Those that may be someone who is in the course already.
    doubtful: list[Change] = field(default_factory=list)
    dropped: list[Membership] = field(default_factory=list)
    missing: list[Membership] = field(default_factory=list)
    unchanged: int = 0

    @property
    def has_work(self) -> bool:
        return bool(self.added or self.changed or self.doubtful or self.dropped or self.missing)

    @property
    def fingerprint(self) -> str:
        """Only the plan that was shown is carried out."""
        changes = [
            [(each.member.pk, each.listing, bool(each.member.dropped_at)) for each in some]
            for some in (self.changed, self.doubtful)
        ]
        leaving = [[each.pk for each in some] for some in (self.dropped, self.missing)]
        return digest(repr((self.added, changes, leaving)))


def listing_of(member: Membership) -> Entry:
    section = member.group.title if member.group else ""
    return Entry(0, member.listed_name, member.student_number, member.listed_email, section)


def plan_for(course: Course, roster: Roster) -> Plan:
    members = list(
        Membership.with_dropped.filter(course=course).select_related("user", "group").order_by("pk")
    )
    matches = {each.entry: each for each in match(roster.entries, members)}
    groups = {title.casefold(): title for title in course.groups.values_list("title", flat=True)}
    plan = Plan(course, list(roster.remarks))
    for entry in roster.entries:
        section = groups.setdefault(entry.section.casefold(), entry.section)
        if cause := _place(plan, replace(entry, section=section), matches.get(entry)):
            plan.remarks.append(Remark(entry.row, str(entry), _("Left out: %s") % cause))
    present = {each.member.pk for each in matches.values() if _stands_for_member(each)}
    present |= {each.member.pk for each in match(roster.faulty, members)}
    numbers = {number_key(entry.number) for entry in roster.faulty if entry.number}
    plan.missing = [
        member
        for member in members
        if not (member.is_staff or member.dropped_at or member.pk in present)
        and number_key(member.student_number) not in numbers
    ]
    plan.remarks.sort()
    return plan


def _stands_for_member(found: Match) -> bool:
    return found.certainty == Certainty.SURE or found.entry.is_enrolled


def _place(plan: Plan, entry: Entry, found: Match | None) -> str:
    """Puts the entry in its list, or says why it is in none."""
    if found is None or not _stands_for_member(found):
        if not entry.is_enrolled:
            return _("not enrolled.")
        plan.added.append(entry)
        return ""
    member, is_sure = found.member, found.certainty == Certainty.SURE
    if member.is_staff:
        return _("%s is on the course's staff. Add a student of the same name by hand.") % member.name
    is_same_address = entry.email and entry.email.lower() == member.listed_email.lower()
    if is_sure and has_another_name(entry, member) and not is_same_address:
        return _("in this course, that is the number of %s.") % member.name
    change = Change(member, _merged(listing_of(member), entry), entry, found.certainty == Certainty.LIKELY)
    if not is_sure:
        plan.doubtful.append(change)
    elif not entry.is_enrolled and not member.dropped_at:
        plan.dropped.append(member)
    elif entry.is_enrolled and (member.dropped_at or change.differences):
        plan.changed.append(change)
    else:
        plan.unchanged += 1
    return ""


def _merged(old: Entry, new: Entry) -> Entry:
    lost_its_zeros = number_key(old.number) == number_key(new.number) and len(new.number) <= len(old.number)
    return Entry(
        new.row,
        new.name or old.name,
        old.number if lost_its_zeros else new.number or old.number,
        old.email if new.email.lower() in ("", old.email.lower()) else new.email,
        new.section or old.section,
    )
