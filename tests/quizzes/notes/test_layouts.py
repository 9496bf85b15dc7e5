import pytest

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.read import read_notes

CARDS = [
    ("Mesa", "A hill with steep sides and a flat top."),
    ("Why do rivers bend?", "The outer bank wears away, while the inner bank gains silt."),
    ("Fjord", "A glacial valley that the sea has flooded."),
    ("Atoll", "A ring of coral around a lagoon."),
]
FORMS = [
    "{}\n{}\n",
    "{}\n\n{}\n\n",
    "{}\n\n{}\n\n\n",
    "{}\n{}\n\n",
    "{}: {}\n",
    "{}: {}\n\n",
    "- **{}**: {}\n",
    "- **{}:** {}\n",
    "1. {} - {}\n",
    "{} — {}\n",
    "{}---{}\n",
    "{} = {}\n",
    "{}\t{}\n",
    '{},"{}"\n',
    "{};{}\n",
    "| {} | {} |\n",
    "Q: {}\nA: {}\n",
    "**Question 1:** {}\n\n**Answer:** {}\n\n",
    "Q: {} A: {}\n",
    "## {}\n\n{}\n\n",
    "**{}**\n{}\n\n",
    "{}\n    {}\n",
    "{}\n: {}\n\n",
    "{}\n{}\n---\n",
    "{}\n• {}\n",
    "{}\n\n  - {}\n\n",
]


def read(text):
    return read_notes(text.encode(), "notes.txt")


def pairs(text):
    return [(card.front, card.back) for card in read(text).cards]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("title", ["", "Landforms for the exam\n\n", "# Landforms for the exam\n\n"])
def test_each_layout_gives_the_same_cards(form, title):
    notes = read(title + "".join(form.format(*card) for card in CARDS))
    assert [(card.front, card.back) for card in notes.cards] == CARDS
    assert {card.topic for card in notes.cards} == {"Landforms for the exam" if title else "notes"}
    assert not any(card.flags for card in notes.cards)


@pytest.mark.parametrize("form", ["{}\n{}\n", "{}\n{}\n\n", "- {}: {}\n", "Q: {}\nA: {}\n", "### {}\n{}\n"])
def test_markdown_sections_become_topics(form):
    halves = ["".join(form.format(*card) for card in half) for half in (CARDS[:2], CARDS[2:])]
    notes = read(f"# Landforms\n\n## Inland\n\n{halves[0]}\n## Coast\n\n{halves[1]}")
    assert [(card.front, card.back) for card in notes.cards] == CARDS
    assert [card.topic for card in notes.cards] == ["Inland", "Inland", "Coast", "Coast"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9:00,wake up\n9:30,eat", [("9:00", "wake up"), ("9:30", "eat")]),
        ("a; b\tfirst; second\nc\tthird", [("a; b", "first; second"), ("c", "third")]),
        ("id,answer,question\n1,Lima,Peru\n2,Oslo,Norway", [("Peru", "Lima"), ("Norway", "Oslo")]),
        ('Mesa,"flat\ntop"\nTor,"a ""bare"" rock"', [("Mesa", "flat\ntop"), ("Tor", 'a "bare" rock')]),
        ('"To be\tHamlet\nOut, spot\tMacbeth', [('"To be', "Hamlet"), ("Out, spot", "Macbeth")]),
        ("#html:true\n#deck column:1\nGeo\t<b>Tor</b>\trock &amp; moss", [("Tor", "rock & moss")]),
        ("#separator:tab\n{{c1::Lima}} is in {{c2::Peru}}\tnote", [("_____ is in _____", "Lima; Peru")]),
        (
            "Ratio: two to one - 2:1\nTor: a bare rock",
            [("Ratio", "two to one - 2:1"), ("Tor", "a bare rock")],
        ),
        ("dog, perro\ncat, gato\nbird, ave", [("dog", "perro"), ("cat", "gato"), ("bird", "ave")]),
        (
            "Mesa: flat, dry\nTor: bare, high\nBog: wet, low",
            [("Mesa", "flat, dry"), ("Tor", "bare, high"), ("Bog", "wet, low")],
        ),
        (
            "Mesa\nNote: a flat hill\nTor\nNote: a bare rock",
            [("Mesa", "Note: a flat hill"), ("Tor", "Note: a bare rock")],
        ),
        (
            "## Comment?\n```sh\n# so\n```\n## List?\n`ls`",
            [("Comment?", "```sh\n# so\n```"), ("List?", "`ls`")],
        ),
    ],
)
def test_separators_inside_a_card_are_text(text, expected):
    assert pairs(text) == expected


def test_a_long_definition_may_wrap():
    back = "A hill with steep sides and a flat top that is left standing when\nthe softer rock wears away."
    assert pairs(f"Mesa: {back}\nTor: A bare rock.") == [
        ("Mesa", back.replace("\n", " ")),
        ("Tor", "A bare rock."),
    ]


OUTLINE = """Earth science
ROCKS AND MINERALS
Basalt
• Dark rock from lava that cooled fast
  • Ex. Sea floor
• Has small crystals
Kinds of lustre
• Vitreous: shines like glass
• Earthy: dull, like clay
Assumptions
• Samples are dry
WEATHER AND CLIMATE
A few key points:
• Dew point is the temperature at which air is saturated.
• Water turning from vapour straight to ice is called deposition.
• The reason is a lack of heat.
• Storms have a calm central region called the eye.
MONSOON WINDS
Background
• Blow from the sea in summer
"""


def test_an_outline_gives_its_terms_and_not_its_bare_headings():
    assert [(card.front, card.back, card.line, card.topic) for card in read(OUTLINE).cards] == [
        ("Basalt", "Dark rock from lava that cooled fast\nHas small crystals", 3, "Rocks and minerals"),
        ("Vitreous", "shines like glass", 8, "Rocks and minerals"),
        ("Earthy", "dull, like clay", 9, "Rocks and minerals"),
        ("Dew point", "the temperature at which air is saturated.", 14, "Weather and climate"),
        ("deposition", "Water turning from vapour straight to ice", 15, "Weather and climate"),
        ("eye", "a calm central region", 17, "Weather and climate"),
        ("Monsoon winds", "Blow from the sea in summer", 18, "Earth science"),
    ]


def test_each_line_of_an_outline_that_is_in_no_card_has_a_reason():
    reasons = {line.line: line.reason for line in read(OUTLINE).skipped}
    assert sorted(reasons) == [1, 2, 5, 7, 10, 11, 12, 13, 16, 19]
    assert (reasons[1], reasons[2], reasons[5], reasons[16]) == (
        "title",
        "heading",
        "example",
        "defines no term",
    )


STORY = "We walked along the shore for most of the morning and saw very little.\n"


def test_prose_gives_only_what_it_defines():
    text = f"{STORY}A spit is a ridge of sand joined to the land at one end. We crossed it.\n{STORY * 2}"
    assert pairs(text) == [("spit", "a ridge of sand joined to the land at one end.")]


def test_prose_is_not_paired_up():
    with pytest.raises(UnreadableNotes, match="No cards"):
        read(STORY * 6)


def test_what_a_thing_cannot_be_used_for_is_no_definition():
    text = "- We are unable to use a ruler to do so, but we can use a wheel to trace a coast\n- Rain"
    assert pairs(text) == [("wheel", "used to trace a coast")]
