"""A module per topic, each with a `topic` that holds its calculations."""
