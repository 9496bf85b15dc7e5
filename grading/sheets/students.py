"""Whose answer sheet it is."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from django.utils.translation import gettext as _
from rapidfuzz import fuzz, process

from grading.sheets.entries import Unreadable
from quizzes.models import Membership, Role
from quizzes.normal_form import normalised
from quizzes.student_numbers import number_key

# As `label` writes it.
_LABELLED = re.compile(r".* \(([^()]+)\)")
_LIKE_A_NAME = 75

Index = dict[str, set[Membership]]


def label(student: Membership) -> str:
    known_as = student.student_number or student.user.username
    return known_as if known_as == student.name else f"{student.name} ({known_as})"


class Students:
    """Those who were dropped too, since they may have sat the exam first."""

    def __init__(self, course_id: int) -> None:
        self._course_id = course_id

    @cached_property
    def all(self) -> list[Membership]:
        members = Membership.with_dropped.filter(course=self._course_id, role=Role.STUDENT)
        return sorted(
            members.select_related("user"), key=lambda student: (student.name.casefold(), student.pk)
        )

    @cached_property
    def _by_number(self) -> Index:
        return self._index(lambda each: [number_key(each.student_number)])

    @cached_property
    def _by_username(self) -> Index:
        return self._index(lambda each: [each.user.username.casefold(), each.listed_email.casefold()])

    @cached_property
    def _by_name(self) -> Index:
        return self._index(lambda each: map(_name_key, {each.name, each.user.name}))

    def _index(self, keys_of: Callable[[Membership], Iterable[str]]) -> Index:
        index = defaultdict(set)
        for student in self.all:
            for key in filter(None, keys_of(student)):
                index[key].add(student)
        return index

    @property
    def enrolled(self) -> list[Membership]:
        return [student for student in self.all if student.dropped_at is None]

    def find(self, number: str = "", username: str = "", name: str = "", anyhow: str = "") -> Membership:
        """All that is given must agree: one wrong digit would give a classmate this score."""
        given = [text for text in (number, username, name, anyhow) if text]
        if not given:
            raise Unreadable(_("Say whose sheet this is, by student number, user name or name."))
        matches = [
            self._by_number.get(number_key(number)),
            self._by_username.get(username.removeprefix("'").casefold()),
            self._by_name.get(_name_key(name)),
            self._anyhow(anyhow),
        ]
        found = [each for each in matches if each]
        if not found:
            raise Unreadable(
                _("No student in this course is “%s”.") % " / ".join(given) + self._hint(name or anyhow)
            )
        students = set.intersection(*found)
        if len(students) > 1:
            raise Unreadable(_("This could be %s. Give the student number or user name.") % _either(students))
        if not students:
            raise Unreadable(_("The row names different students: %s.") % _either(set.union(*found)))
        [student] = students
        if number and student.student_number and not matches[0]:
            raise Unreadable(
                _("%(student)s does not have the number %(number)s.")
                % {"student": label(student), "number": number}
            )
        if name and not matches[2] and not _may_be_called(student, name):
            raise Unreadable(
                _("This number or user name is that of %(student)s, not of “%(name)s”.")
                % {"student": label(student), "name": name}
            )
        return student

    def _anyhow(self, text: str) -> set[Membership]:
        labelled = _LABELLED.fullmatch(text)
        for each in (text, labelled[1]) if labelled else (text,):
            known = self._by_number.get(number_key(each), set()) | self._by_username.get(
                each.casefold(), set()
            )
            if each != text and known:
                return known
            if found := known | self._by_name.get(_name_key(each), set()):
                return found
        return set()

    def _hint(self, name: str) -> str:
        near = process.extractOne(
            _name_key(name), list(self._by_name), scorer=fuzz.ratio, score_cutoff=_LIKE_A_NAME
        )
        return " " + _("Did you mean %s?") % _either(self._by_name[near[0]]) if near else ""


def _name_key(name: str) -> str:
    """Without accents, case or order: "Núñez, Ana" is "ana nunez"."""
    letters = (each for each in normalised("NFKD", name.casefold()) if not unicodedata.combining(each))
    return " ".join(sorted(re.findall(r"\w+", re.sub("['’]", "", "".join(letters)))))


def _may_be_called(student: Membership, name: str) -> bool:
    """A part of the name will do, or a misspelling."""
    known = [_name_key(each) for each in (student.listed_name, student.user.name) if each]
    return not known or any(fuzz.token_set_ratio(_name_key(name), each) >= _LIKE_A_NAME for each in known)


def _either(students: set[Membership]) -> str:
    return _(" or ").join(sorted(map(label, students))[:5])
