"""Aiken: multiple choice as lettered lines of plain text."""
