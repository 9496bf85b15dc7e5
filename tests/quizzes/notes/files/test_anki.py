import pytest

from quizzes.notes.read import read_notes
from tests.support.documents import GIF, GIF_ADDRESS, apkg, sides

old_and_new = pytest.mark.parametrize("new", [False, True])


@old_and_new
def test_each_note_is_a_card_with_its_deck_and_its_media(new):
    fields = [
        ("<b>Sap</b>[sound:call.mp3]", r"Water &amp; sugar<div>Rises \(h\) metres</div>"),
        ('Which tree? <img src="oak%20leaf.png">', "Oak"),
        ('Which tree? <img src="lost.png">', "Ash"),
        ("[sound:call.mp3]", "Owl"),
    ]
    notes = read_notes(apkg(fields, new=new), "deck.zip")
    assert [(card.front, card.back, card.line, card.topic) for card in notes.cards[:2]] == [
        ("Sap", "Water & sugar\nRises $h$ metres", 1, "Trees"),
        (f"Which tree? ![]({GIF_ADDRESS})", "Oak", 2, "Trees"),
    ]
    assert [card.blocked for card in notes.cards] == [False, False, True]
    assert [picture.content for picture in notes.pictures.values()] == [GIF]
    assert ([line.line for line in notes.skipped], notes.unit, notes.layouts) == ([4], "card", {})


@old_and_new
def test_the_template_says_which_fields_are_the_sides(new):
    package = apkg(
        [("17", "birch", "Betula")],
        new=new,
        names=("Number", "English", "Latin"),
        question="{{#Number}}{{text:Latin}}{{/Number}}{{type:English}}",
        answer="{{Latin}} {{English}}",
    )
    assert sides(package) == [("Betula", "birch")]
    assert read_notes(package, "a", swap=True).cards[0].front == "birch"


def test_a_cloze_note_is_one_card():
    notes = {
        "{{c1::Yew::a tree}} has {{c2::<i>red</i> berries}}.": ("_____ has _____.", "Yew; red berries"),
        "Cork is {{c1::the {{c2::bark::part}} of an oak}}.": ("Cork is _____.", "the bark of an oak"),
        r"A ring covers {{c1::\(\frac{a}{b^{2}}\)}}.": ("A ring covers _____.", r"$\frac{a}{b^{2}}$"),
    }
    assert sides(apkg([(text, "Extra") for text in notes], new=True)) == list(notes.values())
