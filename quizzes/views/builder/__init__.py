"""The parts of the page on which a quiz is built."""
