"""Questions made from a few cards, without a database."""

from random import Random

from quizzes.generate.concepts import Concept
from quizzes.generate.questions import questions
from quizzes.kinds.values import Source
from quizzes.notes.terms import aliases_of


def choice_questions(concepts, seed=0, only=None, *, use_library=True):
    generated = questions(concepts, Random(seed), only, use_library=use_library)
    return [each for each in generated if each.question.kind == "choice"]


def other_questions(cards, seed=0, only=None):
    concepts = [
        Concept(line, front, back, "Topic", Source("notes.txt", line), aliases_of(front, back))
        for line, (front, back) in enumerate(cards.items())
    ]
    return [each for each in questions(concepts, Random(seed), only) if each.question.kind != "choice"]


def asked(cards, form, front=None, seed=0):
    return [
        each.question
        for each in other_questions(cards, seed)
        if each.form == form and front in (None, list(cards)[each.concept_id])
    ]


def outcome(accepted, typed):
    mark = accepted.mark(typed)
    return "waits" if mark.doubts else "right" if mark.credit else "wrong"
