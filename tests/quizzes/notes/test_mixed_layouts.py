import random
from itertools import permutations

import pytest

from quizzes.notes.read import read_notes

TERMS = [
    ("Largo", "A very slow and broad tempo."),
    ("Fermata", "A sign that holds a note beyond its length."),
    ("Coda", "A passage that brings a piece to its end."),
    ("Legato", "Played smoothly, with no gaps between notes."),
    ("Tonic", "The first degree of a scale."),
    ("Triad", "A chord of three notes stacked in thirds."),
    ("Ostinato", "A short figure that repeats again and again."),
    ("Rubato", "Freedom with time for the sake of expression."),
    ("Canon", "A tune that overlaps with copies of itself."),
    ("Cadence", "The chords that close a phrase."),
    ("Timbre", "The colour of a sound."),
    ("Unison", "Two voices on the same pitch."),
]
# What stands above the cards, and the form of each.
FORMS = {
    "labelled": ("", "Q: {}\nA: {}\n\n"),
    "colons": ("", "{}: {}\n"),
    "dashes": ("", "{} - {}\n"),
    "bold": ("", "- **{}** — {}\n"),
    "table": ("| Term | Meaning |\n|---|---|\n", "| {} | {} |\n"),
    "tabs": ("", "{}\t{}\n"),
    "commas": ("", "{},{}\n"),
    "definitions": ("", "{}\n: {}\n\n"),
    "indented": ("", "{}\n    {}\n"),
    "blocks": ("", "{}\n{}\n\n"),
}
SECTION_FORMS = {
    **FORMS,
    "headings": ("", "### {}\n\n{}\n\n"),
    "bold lines": ("", "**{}**\n{}\n\n"),
    "rules": ("", "{}\n\n{}\n\n---\n\n"),
    "outline": ("", "{}\n- {}\n\n"),
    "alternating": ("", "{}\n{}\n"),
}


def written(form, cards):
    return form[0] + "".join(form[1].format(*card) for card in cards)


def read(text, **options):
    return read_notes(text.encode(), "notes.md", **options)


def pairs(text, **options):
    return [(card.front, card.back) for card in read(text, **options).cards]


@pytest.mark.parametrize("names", list(permutations(FORMS, 2)), ids=" then ".join)
def test_any_layout_may_follow_any_other_with_no_heading_between(names):
    text = f"{written(FORMS[names[0]], TERMS[:3])}\n{written(FORMS[names[1]], TERMS[3:6])}"
    assert pairs(text) == TERMS[:6]


@pytest.mark.parametrize("seed", range(60))
def test_each_section_has_its_own_layout_and_its_heading_as_the_topic(seed):
    rng = random.Random(seed)
    size = rng.choice([2, 3])
    topics = ["Speed", "Harmony", "Form", "Sound"]
    text = "# Music theory\n\n" + "".join(
        f"## {topic}\n\n{written(SECTION_FORMS[name], TERMS[size * at : size * at + size])}\n"
        for at, (topic, name) in enumerate(zip(topics, rng.sample(sorted(SECTION_FORMS), 4), strict=True))
    )
    assert [(card.front, card.back, card.topic) for card in read(text).cards] == [
        (*card, topics[at // size]) for at, card in enumerate(TERMS[: 4 * size])
    ], text


def test_prose_headings_and_questions_share_a_file():
    text = """# Sailing

These pages cover the first two weekends.

## Parts of the boat

We rigged in the rain. A halyard is a rope that raises a sail. A cleat is a fitting that holds a rope.

## Leeway

The sideways drift of a boat under sail.

## Why reef early?

It is far harder once the wind is up.

## Check yourself

Which side is port?
The left, facing the bow.

Who gives way on opposite tacks?
The boat on port tack.
"""
    assert pairs(text) == [
        ("halyard", "a rope that raises a sail."),
        ("cleat", "a fitting that holds a rope."),
        ("Leeway", "The sideways drift of a boat under sail."),
        ("Why reef early?", "It is far harder once the wind is up."),
        ("Which side is port?", "The left, facing the bow."),
        ("Who gives way on opposite tacks?", "The boat on port tack."),
    ]
    assert read(text).layout == "mixed"


def test_plain_headings_become_topics():
    first, second = written(FORMS["colons"], TERMS[:3]), written(FORMS["dashes"], TERMS[3:6])
    text = f"Music\n\nSpeed\n{first}\nHarmony\n{second}"
    assert [card.topic for card in read(text).cards] == ["Speed"] * 3 + ["Harmony"] * 3


def test_the_same_labels_under_each_heading_are_parts_of_its_card():
    text = "## Oak\nLeaf: lobed\nFruit: acorn\n## Ash\nLeaf: pinnate\nFruit: key"
    assert pairs(text) == [("Oak", "Leaf: lobed\nFruit: acorn"), ("Ash", "Leaf: pinnate\nFruit: key")]


@pytest.mark.parametrize("form", ["Q: {}\nA: {}\n\n", "## {}\n\n{}\n\n", "{}\n\n. . .\n\n{}\n\n---\n\n"])
def test_a_list_in_an_answer_stays_in_it(form):
    cards = [
        ("Which clefs are common?", "There are two:\n\n- Treble: high parts\n- Bass: low parts"),
        TERMS[0],
    ]
    assert pairs(written(("", form), cards)) == cards


BLOCKS = [
    "```yaml\n# Setup\n---\nname: a\n\n\nQ: b\nA: c\n| x | y |\n**z**\n```",
    "~~~\na,b\nc,d\ne,f\ng,h\ni,j\nk,l\nm,n\no,p\n~~~",
    "````md\n```\n## Inner\n```\n````",
    "```make\nall:\n\techo a\n```",
    "$$\na = b\n\n- c\n---\n$$",
]


@pytest.mark.parametrize("block", BLOCKS)
@pytest.mark.parametrize(
    "form", ["Q: {}\nA:\n{}\n\n", "## {}\n\n{}\n\n", "{}\n{}\n\n---\n\n", "{}\n{}\n\n", "{}\n\n{}\n\n"]
)
def test_code_and_formulas_are_never_cut_or_taken_for_structure(block, form):
    cards = [
        ("How is it written?", block),
        ("Why?", "Because it is shorter that way."),
        ("And again?", block),
    ]
    notes = read(written(("", form), cards))
    assert [(card.front, card.back) for card in notes.cards] == cards
    assert {line.reason for line in notes.skipped} <= {"rule"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`a: int`: a typed name\n$x = 1$: a root", [("`a: int`", "a typed name"), ("$x = 1$", "a root")]),
        ("| Sign | Use |\n|--|--|\n| `a|b` | or |\n| $|x|$ | size |", [("`a|b`", "or"), ("$|x|$", "size")]),
        ("Word | Sense\n--- | ---\nbow | the front", [("bow", "the front")]),
        ("| Tree | Leaf | Fruit |\n|-|-|-|\n| Oak | lobed | acorn |", [("Oak", "Leaf: lobed\nFruit: acorn")]),
        (
            "**Bow** The front of a boat\n**Stern** Its rear",
            [("Bow", "The front of a boat"), ("Stern", "Its rear")],
        ),
        ("问：水的沸点是多少？\n答：一百度。", [("水的沸点是多少？", "一百度。")]),
        ("Вопрос: Где Лима?\nОтвет: В Перу.", [("Где Лима?", "В Перу.")]),
        (
            "酸：水中产生氢离子，味酸。\n碱：能中和酸，味苦。",
            [("酸", "水中产生氢离子，味酸。"), ("碱", "能中和酸，味苦。")],
        ),
        (
            "1. Where is Lima?\nAnswer: Peru\n2. Name a gas.\nAnswer: Neon",
            [("Where is Lima?", "Peru"), ("Name a gas.", "Neon")],
        ),
        (
            "1. Where is Lima?\nIn Peru.\n2. Where is Oslo?\nIn Norway.",
            [("Where is Lima?", "In Peru."), ("Where is Oslo?", "In Norway.")],
        ),
        (
            "Where is Lima? In Peru.\nWhere is Oslo? In Norway.",
            [("Where is Lima?", "In Peru."), ("Where is Oslo?", "In Norway.")],
        ),
        ("Q: Pick the gas.\nA) Tin\nB) Neon\nAnswer: B", [("Pick the gas.\nA) Tin\nB) Neon", "Neon")]),
        ("### Question 1\nWhere is Lima?\n### Answer\nPeru", [("Where is Lima?", "Peru")]),
        ("<details>\n<summary>Where is Lima?</summary>\n\nPeru\n</details>", [("Where is Lima?", "Peru")]),
        (
            "Bow\n=====\nThe front of a boat.\n\nStern\n=====\nIts rear.",
            [("Bow", "The front of a boat."), ("Stern", "Its rear.")],
        ),
        ("## Where is Lima? 🌎\nPeru\n## Why?\nTODO\n## When?", [("Where is Lima?", "Peru")]),
        ("Week 2: Tides\nDate: 3 May\n\nQ: Why?\nA: The moon.", [("Why?", "The moon.")]),
        (
            "Card 1\nFront: Bow\nBack: Front\n\nCard 2\nFront: Aft | Back: Rear",
            [("Bow", "Front"), ("Aft", "Rear")],
        ),
        ("P: ¿Dónde?\nR: Aquí\n\nP: Define mar\nR: Agua", [("¿Dónde?", "Aquí"), ("Define mar", "Agua")]),
        (
            "Q: heat\nA: area\nV: volume\nT: period",
            [("Q", "heat"), ("A", "area"), ("V", "volume"), ("T", "period")],
        ),
        ("Bow    the front\nStern   the rear", [("Bow", "the front"), ("Stern", "the rear")]),
        ("**Bow**\n: The front.\n\n**Aft**\n: The rear.", [("Bow", "The front."), ("Aft", "The rear.")]),
        ("Bow:\nThe front.\n\nAft:\nThe rear.", [("Bow", "The front."), ("Aft", "The rear.")]),
        (
            "**Bow**: the front\nNote: keep clear\n**Aft**: rear",
            [("Bow", "the front\nNote: keep clear"), ("Aft", "rear")],
        ),
        ("# ls\nLists files.\n# cd\nMoves.", [("ls", "Lists files."), ("cd", "Moves.")]),
        ("## Mesa\nA flat hill.", [("Mesa", "A flat hill.")]),
        ("What does <b> do?\tIt starts <b>bold</b> text", [("What does <b> do?", "It starts bold text")]),
    ],
)
def test_small_files_in_many_forms(text, expected):
    assert pairs(text) == expected


WORDS = [
    "anchor",
    "keel",
    "rudder",
    "mast",
    "boom",
    "tiller",
    "jib",
    "hull",
    "buoy",
    "cleat",
    "winch",
    "sheet",
]


@pytest.mark.parametrize("count", [2, 3, 4, 7, 12])
@pytest.mark.parametrize("form", ["{}\n", "{}\n\n", "old {}\n"])
@pytest.mark.parametrize("title", ["", "# Words\n"])
def test_a_word_list_gives_no_usable_card(count, form, title):
    cards = read(title + "".join(map(form.format, WORDS[:count]))).cards
    assert all(card.blocked for card in cards)


def test_picking_a_layout_overrules_the_choice():
    text = "Step: one\nDo: this\nStep: two\nDo: that"
    notes = read(text, layout="alternating")
    assert [(card.front, card.back) for card in notes.cards] == [
        ("Step: one", "Do: this"),
        ("Step: two", "Do: that"),
    ]
    assert notes.layout == "alternating"
