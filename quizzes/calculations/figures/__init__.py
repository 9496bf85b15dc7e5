"""Figures for questions, as SVG."""
