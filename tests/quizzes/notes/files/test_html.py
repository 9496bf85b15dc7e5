import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.notes.files import html
from quizzes.notes.read import read_notes
from tests.support.documents import GIF, GIF_ADDRESS, GIF_BASE64, sides

KNOTS = [
    ("Bowline", "Makes a fixed loop."),
    ("Hitch", "Ties a rope to a post."),
    ("Bend", "Joins two ropes."),
]


def markdown(source):
    return html.read(source).parts[0].text.strip()


@pytest.mark.parametrize(
    ("before", "card"),
    [
        ("<dl>", "<dt>{}<dd>{}"),
        ("<table>", "<tr><td>{}<td>{}"),
        ("<table><tr><th>Knot<th>Use", "<tr><td>{}<td>{}"),
        ("<h1>Knots</h1>", "<h2>{}<a href='#x'>¶</a></h2><p>{}</p>"),
        ("<ul>", "<li><b>{}</b>: {}"),
        ("", "<details><summary>{}</summary>{}</details>"),
    ],
)
def test_a_page_gives_its_cards_with_their_lines_whatever_its_name(before, card):
    page = f"<!doctype html><script>a = 'b: c'</script><nav>Home: start</nav>{before}\n"
    notes = read_notes((page + "\n".join(card.format(*knot) for knot in KNOTS)).encode(), "saved.txt")
    assert [(card.front, card.back) for card in notes.cards] == KNOTS
    assert [card.line for card in notes.cards] == [2, 3, 4]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>Salt\n   &amp;&nbsp;water<br>mixed<!-- no --></p>", "Salt & water\nmixed"),
        ("H<sub>2</sub>O, 10<sup>-3</sup>, e<sup>2x</sup>, 1<sup>st</sup>", "H₂O, 10⁻³, e^(2x), 1st"),
        ("<b>Ox</b><b>bow </b>lake, un<b>tie</b>", "**Oxbow** lake, untie"),
        ("<b style='font-weight:normal'><span style='font-weight:700'>Tor</span> rock</b>", "**Tor** rock"),
        ("<ol start=3><li>Rinse<ul><li>twice</ul><li><p>Dry</ol>", "3. Rinse\n   - twice\n4. Dry"),
        ("<pre>if a &lt; b:\n    <b>go</b>()</pre>", "```\nif a < b:\n    go()\n```"),
        (r"<p>\( a^2 \) or <code>\(x\)</code>", r"$a^2$ or `\(x\)`"),
        ("<math><mfrac><mi>a</mi><msqrt><mn>2</mn></msqrt></mfrac></math>", r"$\frac{a}{\sqrt{2}}$"),
        ("<math alttext='x^2'><mi>x</mi></math><span aria-hidden=true>x2</span>", "$x^2$"),
        (
            "<table><tr><th>a<th>b<tr><td rowspan=2>c<td>d|e<tr><td>f",
            "| a | b |\n| --- | --- |\n| c | d\\|e |\n| c | f |",
        ),
        ("<font>" * 300 + "Deep", "Deep"),
    ],
    ids=range(11),
)
def test_markup_becomes_markdown(source, expected):
    assert markdown(source) == expected


@pytest.mark.parametrize(
    "text",
    [
        f'<html><h2>Which knot is this? <img src="data:image/png;base64,{GIF_BASE64}"></h2>A bowline',
        f"Q: Which knot is this? ![](data:image/png;base64,{GIF_BASE64})\nA: A bowline",
        f'Q: Which knot is this? <img src="data:image/png;base64,{GIF_BASE64}">\nA: A bowline',
        f"Q: Which knot is this? ![][one]\nA: A bowline\n\n[one]: <data:image/png;base64,{GIF_BASE64}>",
    ],
)
def test_an_embedded_picture_is_kept_with_the_type_that_its_bytes_show(text):
    notes = read_notes(text.encode(), "knots")
    (card,), (picture,) = notes.cards, notes.pictures.values()
    assert (card.front, card.blocked) == (f"Which knot is this? ![]({GIF_ADDRESS})", False)
    assert (picture.content, picture.media_type) == (GIF, "image/gif")


@pytest.mark.parametrize(
    "address", ["knot.png", "data:image/png;base64,PHN2Zy8+", "data:;base64,A", GIF_ADDRESS]
)
@pytest.mark.parametrize(
    "form", ['<html><h2>Which knot? <img src="{}"></h2>Bend', "Q: Which knot? ![]({})\nA: Bend"]
)
def test_any_other_picture_blocks_the_card_that_needs_it(form, address):
    notes = read_notes(form.format(address).encode(), "knots")
    assert [(flag.kind, flag.blocks) for flag in notes.cards[0].flags] == [("needs_missing_figure", True)]
    assert not notes.pictures


def test_text_that_is_named_as_a_page_is_read_as_text():
    assert sides("\n".join(map(": ".join, KNOTS)).encode(), "knots.html") == KNOTS


TAGS = "p b sup ul li dl dt dd table tr td pre code h2 math mfrac br hr img span div".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")), " ", "rope", "\n"]))
)
def test_any_tags_give_lines_that_each_have_a_place_and_no_private_marks(pieces):
    (part,) = html.read("".join(pieces)).parts
    assert len(part.places) == (part.text.count("\n") + 1 if part.text else 0)
    assert all(line.isprintable() for line in part.text.split("\n"))


def test_text_about_html_stays_text():
    page = b"<html><dl><dt>Bold<dd>Write &lt;b&gt;it&lt;/b&gt; so.<dt>Ampersand<dd>Write &amp;amp; for it."
    assert sides(page) == [("Bold", "Write <b>it</b> so."), ("Ampersand", "Write &amp; for it.")]
