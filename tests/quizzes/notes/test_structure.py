import re
from html import escape, unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.markup import to_html
from quizzes.notes.structure import items_of, structured

STEPS = ("Rinse the rice", "Boil the water", "Let it stand")


def html(back):
    return to_html(structured(back)).replace("\n", "")


@pytest.mark.parametrize("lead", ["", "To cook: "])
@pytest.mark.parametrize("between", [" ", "\n"])
@pytest.mark.parametrize("mark", ["{}. ", "{}) ", "({}) ", "• ", "•", "- ", "* ", "-"])
def test_a_list_is_a_list_with_or_without_its_line_breaks(lead, between, mark):
    back = between.join([lead.strip(), *(mark.format(n) + step for n, step in enumerate(STEPS, 1))]).strip()
    tag = "ol" if "{}" in mark else "ul"
    items = "".join(f"<li>{step}</li>" for step in STEPS)
    assert html(back) == ("<p>To cook:</p>" if lead else "") + f"<{tag}>{items}</{tag}>"
    assert items_of(back) == STEPS


@pytest.mark.parametrize(
    "back",
    [
        "3. Oktober",
        "- 40 degrees",
        "profit = income - costs - tax",
        "Lima - the capital - lies on the coast",
        "work = force • distance",
        "a • b",
        "2 * 3 * 4 and 2*x*y",
        "Verbs end in -ar, -er or -ir",
        "Use -Wall to see warnings and -Werror to fail on them",
        "Diabetes has type 1. It also has type 2. Both raise blood sugar",
        "__init__ and _private and *args, **kwargs",
    ],
)
def test_other_text_is_shown_as_written(back):
    assert html(back) == f"<p>{escape(back)}</p>"
    assert items_of(back) == ()


@pytest.mark.parametrize(
    "back",
    [
        "1. Trees • Oak • Ash 2. Herbs",
        "1. Trees\n  - Oak\n  - Ash\n2. Herbs",
        "1) Trees\n\t◦ Oak\n\t◦ Ash\n2) Herbs",
    ],
)
def test_lists_nest(back):
    assert html(back) == "<ol><li>Trees<ul><li>Oak</li><li>Ash</li></ul></li><li>Herbs</li></ol>"


def test_a_dash_inside_an_item_does_not_split_it():
    assert items_of("- Oak - A hardwood\n- Fir - A softwood") == ("Oak - A hardwood", "Fir - A softwood")
    assert items_of("* Oak - A hardwood * Fir - A softwood") == ("Oak - A hardwood", "Fir - A softwood")


def test_steps_keep_their_own_numbers():
    assert html("2. Stir\n5. Serve") == '<ol start="2"><li>Stir</li></ol><ol start="5"><li>Serve</li></ol>'


def test_a_wrapped_item_stays_whole_and_a_closing_sentence_stays_out():
    back = "- Oak, which is\n  slow to grow\n- Fir\nBoth give timber."
    assert items_of(back) == ("Oak, which is\nslow to grow", "Fir")
    assert html(back).endswith("<li>Fir</li></ul><p>Both give timber.</p>")


@pytest.mark.parametrize(
    "back",
    [
        "```yaml\n- a_b: 2*x*y\n\n    - c • d\n```",
        "Run:\n\n    total = a*b*c",
        "$$\n- a * b\n- c * d\n$$",
        "$a_1 • b_1 • c$ and `1. x 2. y 3. z`",
        "| a | b |\n|---|---|\n| • x • y | 2 |",
        f"![a_b *c* • d](/pictures/{'a' * 64})",
    ],
)
def test_code_mathematics_tables_and_pictures_are_untouched(back):
    assert structured(back) == back


PIECES = [
    "oak",
    "Fir tree",
    " ",
    "\n",
    "\n\n",
    "  ",
    "- ",
    "* ",
    "• ",
    "*",
    "_",
    "__",
    ": ",
    "\\",
    "(",
    ")",
    "-",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_word_is_lost_or_moved(back):
    shown = unescape(re.sub(r"<[^>]+>", "", to_html(structured(back))))
    assert re.findall("[A-Za-z]", shown) == re.findall("[A-Za-z]", back)
