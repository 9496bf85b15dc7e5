"""Reinforcement learning and decisions."""

from quizzes.calculations.topic import Topic

topic = Topic("Reinforcement learning and decisions")
