"""Reading a printed version, and the header of a file of responses to it."""

import re

from tests.support.pdfs import pages_of

HEADER = ["student number", "name", "version", "Q1", "Q2"]


def printed(paper, code):
    """The text that a student with this version has in front of them."""
    return " ".join(page for page in pages_of(paper.file("exam")) if code in page.replace(" ", ""))


def letter_of(paper, code, option):
    return re.search(rf"\b([A-D]) {option}\b", printed(paper, code))[1]
