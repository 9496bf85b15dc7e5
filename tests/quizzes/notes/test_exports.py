import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.layouts import LAYOUT_LABELS, read_layout
from quizzes.notes.read import read_notes
from quizzes.notes.text import Line

CARDS = [
    ("tort", "a civil wrong"),
    ("bail", "release before trial, often for money"),
    ("lien", "a right to keep property; it ends on payment"),
    ("mens rea", "a guilty mind"),
    ("writ", "a court's written order"),
]


def read(text):
    return read_notes(text.encode(), "deck.txt")


def pairs(text):
    return [(card.front, card.back) for card in read(text).cards]


@pytest.mark.parametrize("sides", ["\t", ",", " - ", ":", "=", "---", "::", "|", " ~ ", "<def>"])
@pytest.mark.parametrize("cards", ["\n", ";", "\n\n", "##", ";\n", "\n@@\n"])
@pytest.mark.parametrize("count", [2, 5])
@pytest.mark.parametrize("closed", [False, True])
def test_quizlet_separators(sides, cards, count, closed):
    assert pairs(cards.join(map(sides.join, CARDS[:count])) + cards * closed) == CARDS[:count]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9:00,wake up", [("9:00", "wake up")]),
        ("lien\ta right; it ends, in time", [("lien", "a right; it ends, in time")]),
        ("tort, a civil wrong", [("tort", "a civil wrong")]),
        ("Hello, world,Hola, mundo\ncat,gato", [("Hello, world", "Hola, mundo"), ("cat", "gato")]),
        ("mile,1,609 m\nfoot,30 cm", [("mile", "1,609 m"), ("foot", "30 cm")]),
        ("1,5;one and a half\n2,5;two and a half", [("1,5", "one and a half"), ("2,5", "two and a half")]),
        ("$f(x,y)$,a surface\n$g(x)$,a curve", [("$f(x,y)$", "a surface"), ("$g(x)$", "a curve")]),
        (
            "tort\ta wrong\nthat is civil\n\nwrit\tan order",
            [("tort", "a wrong\nthat is civil"), ("writ", "an order")],
        ),
        ('tort,"one\n\n# two"\nwrit,order', [("tort", "one\n\n# two"), ("writ", "order")]),
        (
            "1066,Hastings,war\n1215,Charter,law\n1348,Plague,health",
            [("1066", "Hastings"), ("1215", "Charter"), ("1348", "Plague")],
        ),
        ("```csv\nterm,definition\nwrit,an order\n```", [("writ", "an order")]),
        ("so; then\ta link;thus\tan end", [("so; then", "a link"), ("thus", "an end")]),
        (
            "bar - law\nex- wife - once\nwrit - order",
            [("bar", "law"), ("ex- wife", "once"), ("writ", "order")],
        ),
        ("Spanish,English\nperro,dog", [("perro", "dog")]),
        ("Frage;Antwort\nWo?;Hier", [("Wo?", "Hier")]),
        ("kanji,reading,meaning\n山,やま,hill", [("山", "hill")]),
        ("#separator:Semicolon\n#columns:Back;Front\nhill;mesa", [("mesa", "hill")]),
        ("#separator:tab\n#html:false\n<b>\tbold", [("<b>", "bold")]),
        ("#html:true\nSteps\t<ol><li>Wash</li><li>Dry</li></ol>", [("Steps", "1. Wash\n2. Dry")]),
        (
            "{{c1::Lima::city}} is in Peru\n{{c1::Oslo}} is not",
            [("_____ is in Peru", "Lima"), ("_____ is not", "Oslo")],
        ),
        ("#html:true\nIt is {{c1::\\(x^{a_{1}}\\)}}\t", [("It is _____", "$x^{a_{1}}$")]),
    ],
)
def test_rows_as_people_write_them(text, expected):
    assert pairs(text) == expected


def test_an_anki_deck_is_the_topic():
    rows = "".join(f"Law::{'Civil' if at < 3 else 'Other'}\t{a}\t{b}\n" for at, (a, b) in enumerate(CARDS))
    topics = [card.topic for card in read(f"#deck column:1\n{rows}").cards]
    assert topics == ["Civil"] * 3 + ["Other"] * 2


CELL = st.lists(
    st.sampled_from(["oak", "élan", "山", "9:00", "a,b", "c;", '"so"', "x - y", "why?"]),
    min_size=1,
    max_size=4,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(CELL.map(" ".join), CELL.map(" ".join)), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_whatever_a_spreadsheet_writes_is_read_back(cards, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("term", "definition"), *cards])
    assert pairs(file.getvalue()) == cards


PIECES = [
    "Mesa",
    "A flat hill.",
    "Why?",
    "Q: ",
    "A: ",
    "Answer",
    "# ",
    "## ",
    "- ",
    "1. ",
    ": ",
    "\t",
    ",",
    ";",
]
PIECES += [
    "|",
    '"',
    "**",
    "```",
    "$$",
    "---",
    "===",
    "  ",
    ". . .",
    "<!--",
    "-->",
    "{{c1::",
    "}}",
    "<p>",
    "A",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES + ["\n"] * 14), max_size=40).map("".join))
def test_every_layout_can_be_picked_for_any_text(text):
    lines = [Line(at, raw, raw.strip(), at % 2) for at, raw in enumerate(text.split("\n"), 1) if raw.strip()]
    for layout in [None, *LAYOUT_LABELS]:
        try:
            reading = read_layout(lines, layout)
        except UnreadableNotes:
            continue
        assert reading.used() <= {line.number for line in lines}
