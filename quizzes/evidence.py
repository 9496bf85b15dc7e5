"""Below this many responses, nothing is claimed about a question: in a report, in the bank or by `analyze`."""

FEWEST_RESPONSES = 20
