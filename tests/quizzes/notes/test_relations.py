import pytest

from quizzes.notes.relations import Relation, find_relations, relation_flag
from quizzes.notes.terms import aliases_of

WREN, ROBIN = (f"![](/pictures/{digit * 64})" for digit in "12")
PAIRS = {
    "duplicate": [
        (
            ("Dune", "A ridge of wind-blown sand."),
            ("What are dunes?", "Hills of sand that the wind piles up."),
        ),
        (("Half-life", "Time for half to decay"), ("half life", "The time that half takes to decay.")),
        (("Who wrote Emma?", "Jane Austen"), ("who wrote Emma", "Austen")),
        (("How many metres in a kilometre?", "1,000"), ("How many metres in a kilometre?", "1000 metres")),
        (("猫", "ねこ"), ("猫", "ねこ")),
    ],
    "conflicting_duplicate": [
        (("Dune", "A ridge of wind-blown sand."), ("Dune", "A novel about a desert planet.")),
        (("When did Rome fall?", "In 476"), ("When did Rome fall?", "In 1453")),
        (("Acid", "A liquid with a pH below 7"), ("Acid", "A liquid with a pH above 7")),
        (("Noble gas", "A gas that reacts readily"), ("Noble gas", "A gas that does not react readily")),
        (("Wax", "A fat that is soluble in cold water"), ("Wax", "A fat that is insoluble in cold water")),
        (("Where is Peru?", "South America"), ("Where is Peru?", "Central America")),
        (("Ohm's law", "V = I * R"), ("Ohm's law", "V = I / R")),
    ],
    "synonym_of_other_card": [
        (("Puma", "Also called cougar, this is a large cat."), ("Cougar", "A wild cat of the Americas.")),
        (("BMI", "Weight for height."), ("Body mass index (BMI)", "A rough guide to fatness.")),
        (
            ("Tarn", "A small lake in a mountain hollow."),
            ("Corrie loch", "a small lake in a mountain hollow"),
        ),
    ],
}


def relations(*cards):
    return find_relations([(front, back, aliases_of(front, back)) for front, back in cards])


@pytest.mark.parametrize(("kind", "pair"), [(kind, pair) for kind, pairs in PAIRS.items() for pair in pairs])
def test_the_later_card_is_related_to_the_earlier(kind, pair):
    assert relations(*pair) == relations(*reversed(pair)) == [Relation(1, 0, kind)]


@pytest.mark.parametrize(
    "pair",
    [
        (("Type 1 error", "Rejecting a true hypothesis"), ("Type 2 error", "Keeping a false hypothesis")),
        (
            ("Anode", "The electrode where ions lose charge"),
            ("Cathode", "The electrode where ions gain charge"),
        ),
        (("C", "A compiled language"), ("C++", "A compiled language with classes")),
        (("Co", "Cobalt"), ("CO", "Carbon monoxide")),
        (("What is 7 + 5?", "12"), ("What is 7 - 5?", "2")),
        (("What is 7-5?", "2"), ("What is 75?", "A number")),
        (("Mercury (planet)", "Nearest to the Sun"), ("Mercury (metal)", "Liquid when warm")),
        (("What is a chord in music?", "Notes played at once"), ("What is a chord in geometry?", "A line")),
        (("ciseau", "chisel"), ("ciseaux", "scissors")),
        (("lunette", "telescope"), ("lunettes", "glasses")),
        (("Whale", "A mammal"), ("Bat", "A mammal")),
        (("Prime minister (PM)", "Leads a government"), ("Particulate matter (PM)", "Dust in the air")),
        ((f"Which bird is this? {WREN}", "Wren"), (f"Which bird is this? {ROBIN}", "Robin")),
        (("_____.", "Bien sûr"), ("_____.", "À demain")),
        (("Dune", ""), ("Dune", "A ridge of sand.")),
    ],
)
def test_cards_that_only_look_alike_are_not_related(pair):
    assert relations(*pair) == []


def test_each_copy_points_to_the_first_card():
    assert relations(*[("Tor", "A bare rock.")] * 50) == [Relation(n, 0, "duplicate") for n in range(1, 50)]


@pytest.mark.parametrize("kind", PAIRS)
def test_a_flag_names_the_other_card_and_offers_a_fix_without_blocking(kind):
    flag = relation_flag(kind, "Dune", "week1.txt, line 4")
    assert (flag.kind, flag.blocks) == (kind, False)
    assert "“Dune” (week1.txt, line 4)" in flag.message
    assert "merge" in flag.message.lower()
