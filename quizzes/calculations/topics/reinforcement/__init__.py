"""Reinforcement learning and decisions. Importing a module registers its calculations."""

from quizzes.calculations.topics.reinforcement import rates, rewards, values
from quizzes.calculations.topics.reinforcement.registry import topic

__all__ = ["rates", "rewards", "topic", "values"]
