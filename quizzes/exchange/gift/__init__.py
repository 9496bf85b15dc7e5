"""GIFT: Moodle's text format, with the answers in braces."""
