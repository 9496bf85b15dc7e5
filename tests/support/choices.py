from random import Random

from quizzes.generate.questions import questions


def choice_questions(concepts, seed=0, only=None, *, use_library=True):
    generated = questions(concepts, Random(seed), only, use_library=use_library)
    return [each for each in generated if each.question.kind == "choice"]
