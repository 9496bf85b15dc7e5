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


@pytest.mark.parametrize(
    "text", ["# of features", "between $5 and $10", "2*3*4", "2**3 + x**2", "2*(a+b)*(c+1)"]
)
def test_signs_that_notes_use_as_words_are_kept(text):
    assert to_html(text) == f"<p>{text}</p>\n"


def test_mathematics_and_tables_are_rendered():
    html = to_html("$\\frac{1}{2}$\n\n| a | b |\n|---|---|\n| 1 | 2 |")
    assert "<mfrac>" in html
    assert "<td>2</td>" in html


def test_a_stored_picture_is_an_image_with_its_description_as_text():
    source = "/pictures/" + "0f" * 32
    assert to_html(f'- See ![a "wren" <b>]({source})') == (
        f'<ul>\n<li>See <img src="{source}" alt="a &quot;wren&quot; &lt;b&gt;" /></li>\n</ul>\n'
    )


@pytest.mark.parametrize(
    "text",
    [
        "![a](/pictures/0f)",
        "![a](//example.org/pictures/{})",
        "![a](/pictures/{}/..)",
        "`![a](/pictures/{})`",
    ],
)
def test_any_other_image_stays_text(text):
    assert "<img" not in to_html(text.format("0f" * 32))


def test_numbers_can_still_be_emphasised():
    assert to_html("**12** of (*3*), *k*th") == "<p><strong>12</strong> of (<em>3</em>), <em>k</em>th</p>\n"
