"""The built-in machine-learning course."""
