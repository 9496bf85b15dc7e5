import pytest

from quizzes.markup import to_html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "![a](https://example.org/a.png)",
        r"$\text{<script>alert(1)</script>}$",
        r"$\unknown{<img src=x>}$",
        r"$\href{javascript:alert(1)}{a}$",
    ],
)
def test_markup_in_a_question_stays_text(text):
    html = to_html(text)
    assert not any(tag in html for tag in ("<script", "<img", "<a ", "href="))


@pytest.mark.parametrize("text", ["# of features", "between $5 and $10"])
def test_signs_that_notes_use_as_words_are_kept(text):
    assert to_html(text) == f"<p>{text}</p>\n"


def test_mathematics_and_tables_are_rendered():
    html = to_html("$\\frac{1}{2}$\n\n| a | b |\n|---|---|\n| 1 | 2 |")
    assert "<mfrac>" in html
    assert "<td>2</td>" in html
