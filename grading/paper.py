"""An attempt's questions, as one person may see them. Pages and the API both show exactly this."""

from grading.access import AttemptView
from grading.models import Answer
from quizzes.kinds.values import Json


def questions_of(view: AttemptView, *, with_keys: bool) -> list[Json]:
    with_keys = with_keys and view.shows_keys
    answers = view.attempt.answers.select_related("variant")
    if not with_keys:
        return [_question(answer) for answer in answers.defer("variant__marking")]
    return [_with_key(_question(answer), answer, view) for answer in answers]


def saved(answer: Answer) -> Json:
    reading = answer.read()
    return {
        "position": answer.position,
        "value": answer.value,
        "valid": reading.valid,
        "read_as": reading.read_as if reading.valid else None,
        "message": reading.message,
    }


def _question(answer: Answer) -> Json:
    shown = answer.variant.shown
    options = [{"text": shown["options"][index]} for index in answer.option_order]
    return {
        **saved(answer),
        "kind": shown["kind"],
        "stem": shown["stem"],
        "options": options,
        "points": float(answer.points),
    }


def _with_key(question: Json, answer: Answer, view: AttemptView) -> Json:
    marking = answer.variant.marking
    question = {
        **marking,
        **question,
        "options": [marking["options"][index] for index in answer.option_order],
    }
    if view.member.is_staff:
        question["question"] = answer.variant.question_id
    if answer.credit is not None:
        question |= {
            "credit": float(answer.credit),
            "feedback": answer.variant.load().mark(answer.read()).feedback,
        }
    return question
