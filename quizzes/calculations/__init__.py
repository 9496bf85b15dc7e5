"""Numeric questions with fresh numbers, worked solutions and named mistakes. Start at `catalogue`."""
