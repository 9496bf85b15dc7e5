from html import escape

import pytest

from quizzes.markup import to_html
from quizzes.notes.escaping import escaped


@pytest.mark.parametrize(
    "text",
    ["2*x*y", "__init__", "1. comes first", "1984.", "- 40 degrees", "+ sign", "* wildcard", r"a\*b", "-"],
)
def test_plain_text_that_looks_like_markdown_is_shown_as_written(text):
    assert to_html(escaped(text)) == f"<p>{escape(text)}</p>\n"


@pytest.mark.parametrize(
    "text",
    [
        "2 * 3 * 4",
        "snake_case_name",
        "# of cells",
        "-40",
        "3.14",
        "$a_1 * b_2 * c$",
        "`*p*`",
        "a _____ b",
        r"C:\temp",
    ],
)
def test_nothing_else_is_escaped(text):
    assert escaped(text) == text


def test_emphasis_is_kept_beside_stray_stars():
    assert to_html(escaped("*two* sides: 2*w*h")) == "<p><em>two</em> sides: 2*w*h</p>\n"
