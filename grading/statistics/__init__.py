"""Item analysis on NumPy arrays. An item is whatever the caller pools answers by: a question, a slot."""
