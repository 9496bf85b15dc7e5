import random

import pytest

from quizzes.notes.read import read_notes


def cards_from(text):
    return [tuple(card.split("=")) for card in text.strip().replace("\n", "|").split("|")]


GLOSSARY = cards_from("""
Mesa=A hill with steep sides and a flat top.|Fjord=A glacial valley that the sea has flooded.
Atoll=A ring of coral that encloses a shallow lagoon.
Why do rivers bend?=The outer bank wears away faster.
Delta=Low land built from silt at the mouth of a river.
Moraine=Rubble that a glacier leaves along its edges.
Oxbow lake=A bend that has been cut off from its river.
What drives the tides?=The pull of the moon and the sun.|Dune=A mound of sand that the wind has piled up.
Karst=Limestone country full of caves and hollows.|Isthmus=A neck of land between two larger areas.
Geyser=A hot spring that throws up water at intervals.
""")
VOCABULARY = cards_from("""
der Hund=the dog|die Katze=the cat|das Haus=the house|der Baum=the tree|das Brot=the bread
die Milch=the milk|der Apfel=the apple|der Tisch=the table|die Tür=the door|das Buch=the book
die Nacht=the night|der Fluss=the river|der Berg=the hill|die Stadt=the town|der Vogel=the bird
das Pferd=the horse
""")
CAPITALS = cards_from("""
France=Paris|Spain=Madrid|Italy=Rome|Peru=Lima|Chile=Santiago|Kenya=Nairobi|Egypt=Cairo|Japan=Tokyo
Norway=Oslo|Poland=Warsaw|Greece=Athens|Cuba=Havana
""")


def lines_of(cards):
    return [side for card in cards for side in card]


def read(lines, between="\n"):
    return read_notes(between.join(lines).encode(), "notes.txt")


def usable(notes):
    return [(card.front, card.back) for card in notes.cards if not card.blocked]


@pytest.mark.parametrize("cards", [GLOSSARY, VOCABULARY])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("swapped", [False, True])
def test_a_clean_file_is_paired_in_order(cards, between, swapped):
    cards = [card[::-1] if swapped else card for card in cards if "?" not in card[0]]
    assert usable(read(lines_of(cards), between)) == cards


@pytest.mark.parametrize("cards", [GLOSSARY, VOCABULARY])
@pytest.mark.parametrize(
    "stray", ["17", "Page 2 of 9", "SECOND HALF OF TERM", "Learn twice as fast with our new app!"]
)
def test_a_stray_line_anywhere_costs_at_most_the_cards_beside_it(cards, stray):
    for at in range(2 * len(cards) + 1):
        lines = lines_of(cards)
        lines.insert(at, stray)
        found = set(usable(read(lines)))
        assert len(set(cards) - found) <= 2
        assert len(found - set(cards)) <= 1


@pytest.mark.parametrize("cards", [GLOSSARY, VOCABULARY])
def test_a_missing_line_anywhere_shifts_nothing(cards):
    # Without its first or last line, a word list could as well be one with a title or a footer.
    for at in range(1, 2 * len(cards) - 1):
        lines = lines_of(cards)
        del lines[at]
        found = set(usable(read(lines)))
        assert found <= set(cards)
        assert len(found) >= len(cards) - 3


def test_lines_that_all_look_alike_are_held_back_until_the_layout_is_picked():
    data = "\n".join(lines_of(CAPITALS)).encode()
    held = read_notes(data, "notes.txt")
    assert ([(card.front, card.back) for card in held.cards], usable(held)) == (CAPITALS, [])
    assert usable(read_notes(data, "notes.txt", layout="alternating")) == CAPITALS


def test_when_nothing_shows_where_a_line_is_missing_the_cards_are_held_back():
    lines = lines_of(CAPITALS)
    del lines[11]
    notes = read(lines)
    assert set(usable(notes)) <= set(CAPITALS)
    assert "uncertain_pairing" in {flag.kind for card in notes.cards for flag in card.flags}


@pytest.mark.parametrize("seed", range(5))
def test_a_wrapped_back_is_joined(seed):
    cards = [(front, f"{back[:-1]} as the diagrams in class made plain.") for front, back in GLOSSARY]
    lines = lines_of(cards)
    at = random.Random(seed).randrange(1, len(lines), 2)
    lines[at] = lines[at].replace(" as the", "\nas the")
    assert usable(read(lines)) == cards


def test_a_title_an_advert_and_a_footer_are_skipped_in_any_language():
    head = ["Landformen", "Lerne jetzt doppelt so schnell mit unserer App!"]
    footer = ["\nÄhnliche Stapel", "Römische Kaiser", "Öffnen", "Organische Chemie II", "Öffnen"]
    notes = read([*head, *lines_of(GLOSSARY), *footer], "\n\n")
    assert usable(notes) == GLOSSARY
    assert [line.reason for line in notes.skipped] == ["title", "advert", *["footer"] * 5]


def test_last_cards_that_share_an_answer_are_no_footer():
    cards = [*GLOSSARY, ("Granite", "Igneous"), ("Basalt", "Igneous"), ("Pumice", "Igneous")]
    assert usable(read(lines_of(cards))) == cards
