"""All that makes endless variants without an instructor's writing: calculations and problems."""

from collections.abc import Mapping

from quizzes.calculations.catalogue import CALCULATIONS, Calculation
from quizzes.calculations.problem import Problem
from quizzes.calculations.problems import PROBLEMS

BuiltIn = Calculation | Problem

BUILT_IN: Mapping[str, BuiltIn] = {**CALCULATIONS, **PROBLEMS}
