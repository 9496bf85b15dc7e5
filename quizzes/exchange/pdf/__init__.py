"""Exams on paper. Users' text reaches Typst as JSON, which the templates here lay out and never evaluate."""
