"""Entering one answer sheet after another, and correcting one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from grading.models import AnswerSheet
from grading.services.answer_sheets import enter_sheet, take_back
from grading.sheets.checking import Checked, Checker, Typed
from grading.sheets.entries import what_to_type
from grading.sheets.students import label
from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, find_quiz
from quizzes.decimal_mark import decimal_mark
from quizzes.kinds.values import Json
from quizzes.models import Quiz
from quizzes.refusal import Refusal
from quizzes.storable import storable
from quizzes.templatetags.display import points
from quizzes.views.pages import course_page


def checker_for(request: HttpRequest, quiz: Quiz) -> Checker:
    checker = Checker(quiz, decimal_mark(request))
    if not checker.versions:
        raise Refusal(_("No version of this quiz has been printed yet."))
    return checker


def sheet(request: SignedInRequest, quiz_id: int, sheet_id: int | None = None) -> HttpResponse:
    """One that was taken back is the draft of a new one."""
    quiz, member = find_quiz(request.user, quiz_id, STAFF)
    checker = checker_for(request, quiz)
    sheets = AnswerSheet.objects.filter(version__quiz=quiz).select_related("attempt", "version")
    held = get_object_or_404(sheets, pk=sheet_id) if sheet_id else None
    user_id = held.attempt.user_id if held and held.attempt else None
    owner = next((each for each in checker.students.all if each.user_id == user_id), None)
    typed = Typed({}, held.version.code, held.entries) if held else Typed({}, "", [])
    checked, earlier = Checked(typed), None
    if request.method == "POST":
        typed = _typed(request.POST, checker.question_count)
        checked = checker.check(typed, owner)
        if held is None or held.attempt is None:
            require_every_entry(checker, checked)
        if (
            checked.student
            and not owner
            and (earlier := sheets.filter(attempt__user=checked.student.user_id).first())
        ):
            checked.problems["student"] = _("%s has an answer sheet already.") % label(checked.student)
        if checked.student and not checked.problems:
            attempt = enter_sheet(checker, checked, by=request.user, now=timezone.now()).attempt
            score = f"{points(attempt.score or 0)} / {points(attempt.max_score)}"
            words = (
                _("Saved: %(student)s, %(score)s so far.")
                if attempt.waiting
                else _("Saved: %(student)s, %(score)s.")
            )
            messages.success(request, words % {"student": label(checked.student), "score": score})
            return redirect("paper" if held else "new_sheet", quiz.pk)
    layouts = _layouts(checker)
    layout = layouts["kinds"][
        layouts["codes"].get(checked.version.code if checked.version else typed.code, 0)
    ]
    entries = typed.entries + [""] * checker.question_count
    return course_page(
        request,
        member,
        "paper/sheet.html",
        "quizzes",
        quiz=quiz,
        sheet=held,
        owner=owner and label(owner),
        earlier=earlier,
        typed=typed,
        problems=checked.problems,
        students=[label(student) for student in checker.students.enrolled],
        layouts=layouts,
        fields=[
            (number, entries[number - 1], field["hint"], checked.problems.get(number))
            for number, field in enumerate(layout, 1)
        ],
    )


@require_POST
def take_sheet_back(request: SignedInRequest, quiz_id: int, sheet_id: int) -> HttpResponse:
    quiz, _member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    take_back(get_object_or_404(AnswerSheet, version__quiz=quiz, pk=sheet_id), by=request.user)
    messages.success(
        request, _("The sheet no longer counts. If it is someone else's, name them and save it.")
    )
    return redirect("sheet", quiz.pk, sheet_id)


def _typed(post: QueryDict, count: int) -> Typed:
    def text(name: str) -> str:
        return storable(post.get(name, "")).strip()

    return Typed(
        {"anyhow": text("student")}, text("code"), [text(f"q{number}") for number in range(1, count + 1)]
    )


def require_every_entry(checker: Checker, checked: Checked) -> None:
    """A question skipped by mistake would shift all those after it, and leave the last one empty."""
    answers = checker.answers_of(checked.version) if checked.version else []
    for answer, text in zip(answers, checked.typed.entries, strict=False):
        if not text and checker.printed(answer)["kind"] != "essay":
            checked.problems[answer.position] = _("Type the response, or - for no answer.")


def _layouts(checker: Checker) -> Json:
    """What each question takes, for the script. Most versions are alike in this."""
    kinds: dict[str, list[dict[str, Any]]] = {}
    codes = {}
    for code, version in checker.versions.items():
        layout = []
        for answer in checker.answers_of(version):
            shown = checker.printed(answer)
            is_one_key = shown["kind"] in ("choice", "true_false") and len(shown["options"]) < 10
            hint = what_to_type(shown, answer.points)
            layout.append({"hint": hint, "isOneKey": is_one_key, "mayWait": shown["kind"] == "essay"})
        kinds.setdefault(str(layout), layout)
        codes[code] = list(kinds).index(str(layout))
    return {"codes": codes, "kinds": list(kinds.values())}
