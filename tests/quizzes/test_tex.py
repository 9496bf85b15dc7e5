import re
from html import unescape

import pytest

from quizzes.markup import to_html
from quizzes.tex import mathml_of


def signs(tex):
    return unescape(re.sub(r"<[^<>]*>", "", mathml_of(tex, display=False)))


# Time that doubled with each of these would stop the tests.
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        *(("(", "("), ("[", "["), (r"\{", "{"), ("⟦", "⟦"), (r"\langle ", "⟨"), (r"\bigl)", ")")),
        *(("{(}", "("), ("(^)", "()"), (r"(\frac))", "())"), (r"(\text{)}", "()"), ("(%)\\big\n", "(")),
    ],
)
def test_many_brackets_without_a_partner_are_shown(written, shown):
    assert signs(written * 100) == shown * 100


@pytest.mark.parametrize(
    "term",
    [
        r"p(\mathbf{x})^2",
        r"\sin(-\alpha)",
        r"\sqrt[\pi]{\left\{\beta\right\}}",
        r"\text{(é)}\bigl[\frac12\bigr]",
        r"\begin{matrix}(\pi)\\[2pt]b\end{matrix}",
        r"\operatorname{(\pi)}x^(",
    ],
)
def test_a_formula_with_many_brackets_shows_what_its_terms_show(term):
    assert signs("+".join([term] * 12)) == "+".join([signs(term)] * 12)


@pytest.mark.parametrize(
    "tex",
    [
        "{" * 4000 + "x" + "}" * 4000,
        r"\hat" * 2000 + " x",
        r"\mathopen|" * 100,
        r"\def\a{((((((((}" + r"\a" * 100,
        "x" * 10_001,
    ],
    ids=["groups", "commands", "anything as a bracket", "a macro", "length"],
)
def test_a_formula_past_a_limit_is_shown_as_it_was_typed(tex):
    assert to_html(f"${tex}$") == f'<p><span class="math inline"><code>{tex}</code></span></p>\n'


def test_groups_can_nest_up_to_the_limit():
    assert signs("x^{" * 500 + "y" + "}" * 500) == "x" * 500 + "y"
