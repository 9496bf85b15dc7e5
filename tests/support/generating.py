"""Questions made from a few cards, without a database."""

from random import Random

from quizzes.generate.concepts import Concept
from quizzes.generate.questions import questions
from quizzes.kinds.values import Source
from quizzes.notes.terms import aliases_of


def concepts_of(cards):
    return [Concept(line, *card, "", Source("notes.txt", line)) for line, card in enumerate(cards)]


def concepts_in_files(*files):
    cards = [(f"notes{number}.txt", *card) for number, file in enumerate(files) for card in file]
    return [
        Concept(line, front, back, "Topic", Source(file, line), aliases_of(front, back))
        for line, (file, front, back) in enumerate(cards, 1)
    ]


def forms_of(card, others=(), **settings):
    """The card's questions, by form."""
    concepts = concepts_of([*others, card])
    return {each.form: each for each in questions(concepts, Random(0), {len(others)}, **settings)}


def right_option(generated):
    return next(option for option in generated.question.options if option.correct)


def choice_questions(concepts, seed=0, only=None, *, use_library=True):
    generated = questions(concepts, Random(seed), only, use_library=use_library)
    return [each for each in generated if each.question.kind == "choice"]


def choices_from(cards, **settings):
    return choice_questions(concepts_of(cards), **settings)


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
