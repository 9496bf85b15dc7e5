"""An attempt's questions, as one person may see them. Pages and the API both show exactly this."""

from django.db.models import F

from grading.access import AttemptView
from grading.marks import Marked, marks, shown_for
from grading.models import THE_ATTEMPT, Answer
from quizzes.kinds.matching import Matching
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.values import Json
from quizzes.prepared import Select

_ANSWERS = (
    Answer.objects.filter(attempt=THE_ATTEMPT)
    .select_related("variant")
    .annotate(section=F("slot__section"))
    .defer("attempt", "given_at")
)
_WITH_KEYS, _WITHOUT_KEYS = Select(_ANSWERS), Select(_ANSWERS.defer("variant__marking"))
_SOLUTION = {"explanation", "feedback", "mistakes", "source", "follows", "feedback_if_right"}


def questions_of(view: AttemptView, *, with_keys: bool) -> list[Json]:
    if not (with_keys and view.shows_keys):
        return [_question(answer, view) for answer in _WITHOUT_KEYS(attempt=view.attempt.pk)]
    answers = _WITH_KEYS(attempt=view.attempt.pk)
    return [_with_key(answer, mark, view) for answer, mark in zip(answers, marks(answers), strict=True)]


def question_of(answer: Answer, view: AttemptView, marked: Marked | None = None) -> Json:
    return _with_key(answer, marked, view) if marked and view.shows_keys else _question(answer, view)


def saved(answer: Answer) -> Json:
    reading = answer.read()
    return {
        "position": answer.position,
        "value": answer.value,
        "valid": reading.valid,
        "read_as": reading.read_as if reading.valid else None,
        "message": reading.message,
        "choices": reading.choices,
    }


def _question(answer: Answer, view: AttemptView) -> Json:
    shown = shown_for(answer, view.attempt.quiz)
    question = {
        **saved(answer),
        "kind": shown["kind"],
        "stem": shown["stem"],
        "options": [{"text": shown["options"][index]} for index in answer.option_order],
        "points": float(answer.points),
        "flagged": answer.is_flagged,
        "section": getattr(answer, "section", None) or "",
    }
    if answer.waiver and view.shows.score:
        question["waiver"] = answer.waiver
    question |= {name: shown[name] for name in ("prompts", "gap_count", "menus") if name in shown}
    if shown["kind"] == "numeric":
        question["expressions"] = shown["expressions"]
    if answer.part is not None:
        problem, first = answer.variant.shown, answer.position - answer.part
        last = first + len(problem["parts"]) - 1
        question["problem"] = {"first": first, "last": last, "data": problem["stem"], "asked": shown["stem"]}
        # Whole, for a program that shows each position by itself.
        question["stem"] = f"{problem['stem']}\n\n{shown['stem']}"
    return question


def _with_key(answer: Answer, marked: Marked, view: AttemptView) -> Json:
    marking = answer.of_its_part(answer.variant.marking)
    question = {**marking, **_question(answer, view)}
    if "options" in marking:
        question["options"] = [marking["options"][index] for index in answer.option_order]
    elif answer.option_order and isinstance(content := answer.variant.load(), Matching | Ordering):
        question["key"] = [answer.option_order.index(index) for index in content.key]
    if view.member.is_staff:
        question |= {"question": answer.variant.question_id, "variant": answer.variant_id}
    if answer.credit is not None:
        question |= {
            "credit": float(answer.credit),
            "feedback": marked.mark.feedback,
            "waits": answer.waits,
            "by_hand": answer.manual_credit is not None,
            "comment": marked.comment,
        }
    return question if view.shows.solutions else _without_solution(question)


def _without_solution(question: Json) -> Json:
    return {
        name: list(map(_without_solution, value)) if name in ("options", "gaps", "graded") else value
        for name, value in question.items()
        if name not in _SOLUTION
    }
