"""Answer sheets become attempts, which are marked like any other."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from grading.models import Answer, AnswerSheet, Attempt, Mode, RemovedAttempt
from grading.sent import reading_of
from grading.services.announcing import announce_changes
from grading.services.impartiality import refuse_own
from grading.services.scoring import rescore
from grading.services.starting import store_attempt
from grading.services.submitting import submit_attempt
from grading.sheets.checking import Checked, Checker
from grading.sheets.students import label
from quizzes.models import Membership
from quizzes.refusal import Refusal
from quizzes.services.batches import batches
from quizzes.templatetags.display import points

if TYPE_CHECKING:
    from quizsite.accounts.models import User

_SHEETS_IN_A_BATCH = 2


@dataclass(frozen=True)
class Entered:
    attempt: Attempt
    # None unless the student had a sheet already.
    score_before: Decimal | None = None
    corrections: list[str] = field(default_factory=list)

    @property
    def is_new(self) -> bool:
        return self.score_before is None


@transaction.atomic
def enter_sheet(
    checker: Checker, checked: Checked, *, by: "User", now: datetime, is_trial: bool = False
) -> Entered:
    """A student has one sheet for a quiz, so entering another corrects it. A trial is undone."""
    assert checked.student and checked.version and not checked.problems  # noqa: PT018
    # Two people may enter the same sheet at once.
    student = Membership.with_dropped.select_for_update().get(pk=checked.student.pk)
    theirs = Attempt.objects.graded().filter(quiz=checker.quiz, user=student.user_id)
    if attempt := theirs.select_for_update().filter(mode=Mode.PAPER).order_by("number").last():
        attempt.quiz = checker.quiz
        entered = _correct(attempt, checked, _filled_in(attempt, checker, checked, now), by)
    else:
        number = (theirs.aggregate(last=Max("number"))["last"] or 0) + 1
        attempt = Attempt(
            quiz=checker.quiz, user_id=student.user_id, mode=Mode.PAPER, number=number, started_at=now
        )
        store_attempt(attempt, _filled_in(attempt, checker, checked, now))
        submit_attempt(attempt, now=now)
        AnswerSheet.objects.create(
            attempt=attempt, version=checked.version, entries=checked.typed.entries, changed_by=by
        )
        entered = Entered(attempt)
    if is_trial:
        transaction.set_rollback(True)
    return entered


def enter_sheets(
    checker: Checker, checked: list[Checked], *, by: "User", now: datetime, is_trial: bool
) -> list[tuple[Checked, Entered]]:
    """Leaves out those that have a problem."""
    return [
        (each, enter_sheet(checker, each, by=by, now=now, is_trial=is_trial))
        for some in batches((each for each in checked if not each.problems), rows=_SHEETS_IN_A_BATCH)
        for each in some
    ]


@transaction.atomic
def take_back(sheet: AnswerSheet, *, by: "User") -> None:
    """For one that was entered under the wrong student. Its entries stay, to be entered for the right one."""
    attempt = Attempt.objects.select_for_update().filter(sheet=sheet).first()
    if attempt is None:
        raise Refusal(_("This sheet has been taken back already."))
    refuse_own(attempt, by)
    sheet.taken_back_from = f"{attempt.user}: {points(attempt.score or 0)} / {points(attempt.max_score)}"
    sheet.attempt, sheet.changed_by = None, by
    sheet.save()
    before, attempt.score = attempt.score, None
    announce_changes([(attempt, before)], "removed")
    RemovedAttempt.objects.create(id=attempt.pk, quiz_id=attempt.quiz_id)
    attempt.delete()


def _filled_in(attempt: Attempt, checker: Checker, checked: Checked, now: datetime) -> list[Answer]:
    assert checked.student and checked.version  # noqa: PT018
    answers = checker.answers_of(checked.version)
    # Markers rule on an essay by its text, so no two students' essays may have the same.
    on_paper = _("Written on paper by %(student)s, on the answer sheet of version %(code)s.") % {
        "student": label(checked.student),
        "code": checked.version.code,
    }
    for answer, entry in zip(answers, checked.entries, strict=True):
        answer.attempt = attempt
        answer.value = on_paper if entry.is_on_paper else entry.value
        answer.reading = reading_of(answer, answer.value, checker.decimal_mark)
        answer.given_at = now
        if entry.points is not None:
            answer.manual_credit = answer.credit_for(entry.points)
    return answers


def _correct(attempt: Attempt, checked: Checked, answers: list[Answer], by: "User") -> Entered:
    assert checked.version
    sheet, before = attempt.sheet, attempt.score or Decimal(0)
    entries = list(checked.typed.entries)
    if sheet.version_id == checked.version.pk:
        corrections = _retype(attempt, answers, sheet.entries, entries, checked)
    else:
        corrections = {
            1: _("Version: %(old)s → %(new)s") % {"old": sheet.version.code, "new": checked.version.code}
        }
        attempt.answers.all().delete()
        Answer.objects.bulk_create(answers)
    if corrections:
        rescore(
            [attempt],
            Answer.objects.all(),
            by=by,
            what=_("The responses on paper were corrected"),
            reason="; ".join(corrections.values()),
            # With a position the reason, which could tell a key, waits until keys are shown.
            position=min(corrections),
            always_record=True,
        )
    if corrections or entries != sheet.entries:
        sheet.version, sheet.entries, sheet.changed_by = checked.version, entries, by
        sheet.save()
    return Entered(attempt, before, list(corrections.values()))


def _retype(
    attempt: Attempt, answers: list[Answer], earlier: list[str], entries: list[str], checked: Checked
) -> dict[int, str]:
    """Only what was typed differently is touched, so the same file again undoes no mark given since."""
    corrections = {}
    for index, (held, answer) in enumerate(zip(attempt.answers.all(), answers, strict=True)):
        is_on_paper = checked.entries[index].is_on_paper
        if is_on_paper and not entries[index] and held.value:
            entries[index] = earlier[index]
        if entries[index] == earlier[index]:
            continue
        is_same = held.read().value == answer.read().value
        if is_same and not (is_on_paper and held.manual_credit != answer.manual_credit):
            continue
        fields = ("value", "reading", "given_at", "manual_credit")
        Answer.objects.filter(pk=held.pk).update(**{name: getattr(answer, name) for name in fields})
        old, new = (text[:60] or "-" for text in (earlier[index], entries[index]))
        corrections[held.position] = _("Question %(number)d: %(old)s → %(new)s") % {
            "number": held.position,
            "old": old,
            "new": new,
        }
    return corrections
