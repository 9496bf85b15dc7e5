"""The API as a whole: its schema and its reference page."""
