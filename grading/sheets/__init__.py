"""Reading the answer sheets of an exam on paper, as staff type or upload them. Nothing here writes."""
