"""Calculations that instructors write as formulas, for any subject."""
