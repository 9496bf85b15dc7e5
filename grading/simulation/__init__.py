"""A made-up term for the demo: its plan, and how its students behave. Nothing here is real data."""
