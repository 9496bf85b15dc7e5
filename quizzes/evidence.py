"""Below this many responses, nothing is claimed about a question, on any page or by `analyze`."""

FEWEST_RESPONSES = 20
