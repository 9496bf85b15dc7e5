import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.notes.terms import aliases_of, heading_of, term_of


@pytest.mark.parametrize(
    ("front", "term"),
    [
        ("What is a Widget (WG)?", "Widget"),
        ("what's an isotope", "isotope"),
        ("What are tectonic plates?", "tectonic plates"),
        ("Define osmosis.", "osmosis"),
        ('What does "ubiquitous" mean?', "ubiquitous"),
        ("What is meant by opportunity cost?", "opportunity cost"),
        ("What is a chord in geometry?", "chord"),
        ("In music, what is a chord?", "chord"),
        ("What is the Statute of Anne?", "Statute of Anne"),
        ("Freedom of assembly", "Freedom of assembly"),
        ("  **Basalt**: ", "Basalt"),
        ("Rock cycle: Weathering", "Weathering"),
        ("*allegro*", "allegro"),
        ("A*", "A*"),
        ("What is a prism? ⭐️", "prism"),
        ("What is a lever? Where is it used?", "lever"),
        ("What does Body Mass Index (BMI) represent in medicine?", "Body Mass Index"),
        ("What does tort mean in law?", "tort"),
        (f"Femur\n![](/pictures/{'a' * 64})", "Femur"),
        ("der Hund", "der Hund"),
        ("猫", "猫"),
    ],
)
def test_a_front_that_defines_a_term_gives_it(front, term):
    assert term_of(front) == term


@pytest.mark.parametrize(
    "front",
    [
        "",
        "What is the capital of Peru?",
        "What is the boiling point of ethanol?",
        "What are the advantages of wind power?",
        "What are wind power advantages?",
        "What are some noble gases?",
        "What is 7 + 5?",
        "What is a catalyst used for?",
        "How does a siphon work?",
        "Is a whale a fish?",
        "Mitosis vs meiosis",
        "Types of volcano",
        "Name three gases",
        "Name this bone",
        "What does the slope of a graph represent?",
        "Titration step 2: fill the burette",
        "Water boils at ___ degrees",
        "Quelle heure est-il ?",
    ],
)
def test_any_other_question_has_no_term(front):
    assert term_of(front) == ""


def test_the_field_that_a_front_names_is_kept_apart_from_the_term():
    assert heading_of("What is a chord in geometry?").context == "geometry"


@pytest.mark.parametrize(
    ("front", "back", "aliases"),
    [
        ("What is Gross Domestic Product (GDP)?", "A country's yearly output.", ("GDP",)),
        ("GDP (gross domestic product)", "A country's yearly output.", ("gross domestic product",)),
        ("Red blood cell (RBC or red cell)", "Carries oxygen.", ("RBC", "red cell")),
        ("Standard (normal) form", "A way to write numbers.", ("normal form",)),
        ("Puma", "Also called cougar or mountain lion, this is a large cat.", ("cougar", "mountain lion")),
        ("Puma", "A large cat. a.k.a. cougar Lives in the Americas", ("cougar",)),
        ("Puma", "A large cat.\nSynonyms: cougar, catamount", ("cougar", "catamount")),
        ("Puma (also known as the cougar)", "A large cat.", ("cougar",)),
        ("What does Body Mass Index (BMI) represent in medicine?", "Weight for height.", ("BMI",)),
        ("Body mass index", "The body mass index (BMI) is weight for height.", ("BMI",)),
        ("Puma", "A large cat, sometimes called a cougar.", ("cougar",)),
        ("Mercury (planet)", "The nearest to the Sun.", ()),
        ("How do pumas hunt?", "By ambush, also called stalking.", ()),
    ],
)
def test_aliases_are_the_other_names_that_a_card_gives(front, back, aliases):
    assert aliases_of(front, back) == aliases


PIECES = st.sampled_from(
    ["What is ", "a ", "(", ")", " in ", "?", ": ", "AB", "ab c", " aka ", ",", " ", "\n"]
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PIECES).map("".join), st.lists(PIECES).map("".join))
def test_no_alias_is_blank_or_the_term_itself(front, back):
    assert all(alias.strip() and alias != term_of(front) for alias in aliases_of(front, back))
