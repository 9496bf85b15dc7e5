import math

from quizzes.calculations.solution import Number


def sigmoid(score: Number) -> float:
    return 1 / (1 + math.exp(-score))
