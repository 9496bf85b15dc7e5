"""An answer sheet as typed, and all that can be made of it."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils.translation import gettext as _
from rapidfuzz.distance import OSA

from grading.marks import shown_for
from grading.models import Answer, Mode, PrintedVersion
from grading.sheets.entries import Entry, Unreadable, read_entry
from grading.sheets.students import Students
from quizzes.kinds.values import Json
from quizzes.models import Membership, Quiz, Variant, WayIn
from quizzes.normal_form import normalised


@dataclass(frozen=True)
class Typed:
    # The arguments of `Students.find`.
    student: dict[str, str]
    code: str
    entries: list[str]
    # In a file.
    row: int = 0
    problem: str = ""


@dataclass
class Checked:
    typed: Typed
    student: Membership | None = None
    version: PrintedVersion | None = None
    entries: list[Entry] = field(default_factory=list)
    # By "row", "student", "code", or a question's number.
    problems: dict[str | int, str] = field(default_factory=dict)


class Checker:
    def __init__(self, quiz: Quiz, decimal_mark: str) -> None:
        self.quiz, self.decimal_mark = quiz, decimal_mark
        self.students = Students(quiz.course_id)
        self.versions = {version.code: version for version in quiz.printed_versions.all()}
        self.question_count = max((len(version.questions) for version in self.versions.values()), default=0)

    def check(self, typed: Typed, student: Membership | None = None) -> Checked:
        who = {name: normalised("NFKC", text) for name, text in typed.student.items()}
        checked = Checked(typed, problems={"row": typed.problem} if typed.problem else {})
        try:
            checked.student = student or self.students.find(**who)
        except Unreadable as problem:
            checked.problems["student"] = str(problem)
        if checked.student and self.quiz.way_in == WayIn.LMS and checked.student.user_id not in self._entered:
            checked.problems["student"] = _(
                "This quiz is sat only through the LMS. To take sheets, allow other ways in on its LMS page."
            )
        try:
            checked.version = self._version(typed.code)
        except Unreadable as problem:
            checked.problems["code"] = str(problem)
            return checked
        answers = self.answers_of(checked.version)
        for position, text in enumerate(typed.entries[len(answers) :], len(answers) + 1):
            if text:
                checked.problems[position] = _("This version has only %d questions.") % len(answers)
        checked.typed = replace(typed, entries=(typed.entries + [""] * len(answers))[: len(answers)])
        for answer, text in zip(answers, checked.typed.entries, strict=True):
            try:
                checked.entries.append(
                    read_entry(text, self.printed(answer), answer.points, self.decimal_mark)
                )
            except Unreadable as problem:
                checked.problems[answer.position] = str(problem)
        return checked

    def answers_of(self, version: PrintedVersion) -> list[Answer]:
        """Blank, and not yet saved."""
        answers = version.blank_answers()
        for answer in answers:
            answer.variant = self._variants[answer.variant_id]
        return answers

    def printed(self, answer: Answer) -> Json:
        shown = shown_for(answer, self.quiz)
        return shown | {"options": [shown["options"][index] for index in answer.option_order]}

    @cached_property
    def _entered(self) -> set[int]:
        """Their sheets can always be corrected."""
        return set(self.quiz.attempts.filter(mode=Mode.PAPER).values_list("user", flat=True))

    @cached_property
    def _variants(self) -> dict[int, Variant]:
        ids = {drawn["variant_id"] for version in self.versions.values() for drawn in version.questions}
        return Variant.objects.defer("marking").in_bulk(ids)

    def _version(self, typed: str) -> PrintedVersion:
        code = re.sub(r"^VERSION|[\W_]", "", normalised("NFKC", typed).strip().upper())
        if code in self.versions:
            return self.versions[code]
        if not code and len(self.versions) == 1:
            return next(iter(self.versions.values()))
        if not code:
            raise Unreadable(_("Give the version code. It is at the top of each page."))
        near = [each for each in self.versions if OSA.distance(code, each) == 1]
        hint = " " + _("Did you mean %s?") % _(" or ").join(near) if near else ""
        raise Unreadable(_("This quiz has no version “%s”.") % typed[:40] + hint)
