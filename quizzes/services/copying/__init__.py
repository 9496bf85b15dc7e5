"""Copies of a quiz, and of a whole course."""
