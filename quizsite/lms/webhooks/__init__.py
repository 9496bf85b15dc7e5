"""Signed messages about a course's scores and jobs, as Standard Webhooks describes them."""
