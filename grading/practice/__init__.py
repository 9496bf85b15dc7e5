"""Spaced practice. Its records are the student's own, and reach no gradebook or report."""
