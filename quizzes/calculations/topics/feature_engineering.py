"""Feature engineering."""

from quizzes.calculations.topic import Topic

topic = Topic("Feature engineering")
