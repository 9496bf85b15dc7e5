"""Neural networks."""

from quizzes.calculations.topic import Topic

topic = Topic("Neural networks")
