import pytest

from quizzes.notes.checks import check_card

FAULTS = {
    "truncated_or_empty_back": [
        ("Mesa", " "),
        ("Mesa", "???"),
        ("Mesa", "TODO"),
        ("Name two uses of lime", "Making cement and"),
        ("Kinds of rock", "There are the following:"),
        ("Transistor", "(Bell Labs)"),
        ("rock layer", "A layer of rock."),
        ("Carbon dating", "Technique was invented"),
        ("Control group", '"other" group'),
        ("sample depth", "we might dig down three"),
    ],
    "needs_missing_figure": [
        ("Which organ does this diagram show?", "The liver"),
        ("What does the following code print?", "42"),
        ("Name the bone in figure 3", "Femur"),
        ("Mitosis and meiosis", "See table below."),
        ("Krebs cycle", "krebs.png"),
    ],
    "needs_missing_context": [
        ("What is the mass in the previous question?", "3 kg"),
        ("Tort", "See above"),
        ("Which of the following is a metal?", "Tin"),
    ],
    "formula_missing_brackets": [
        ("Mole fraction", "a / a + b"),
        ("Odds", "p/1-p"),
        ("Sigmoid", "1/1+e^-x"),
        ("Slope", "m = y2-y1/x2-x1"),
        ("Midpoint", "a + b / 2"),
    ],
    "example_not_definition": [
        ("Mammal", "e.g. a whale or a bat"),
        ("What is humidity?", "High when it has just rained"),
    ],
}


@pytest.mark.parametrize(("kind", "card"), [(kind, card) for kind, cards in FAULTS.items() for card in cards])
def test_a_faulty_card_is_blocked(kind, card):
    assert [(flag.kind, flag.blocks) for flag in check_card(*card)] == [(kind, True)]


@pytest.mark.parametrize(
    "card",
    [
        ("Water table", "The level below which the ground is saturated."),
        ("What lies in the water table below a spring?", "Groundwater"),
        ("cette table", "this table"),
        ("this table", "cette table"),
        ("y", "and"),
        ("chercher", "to look for"),
        ("hotel", "hotel"),
        ("Retinol", "A form of vitamin A"),
        ("Rust's error operator", "?"),
        ("Three conjunctions", "but, and, or"),
        ("What does this code print? `print(6 * 7)`", "42"),
        ("Which of the following is a metal: tin, neon or salt?", "Tin"),
        ("A line", "y = x/2 + 3"),
        ("Mole fraction", "a / (a + b)"),
        ("Harmonic series", "1/1 + 1/2 + 1/3"),
        ("Thin lens", "1/f = 1/u + 1/v"),
        ("Fahrenheit", "F = 32 + 9C/5"),
        ("Sum of shares", "x/y + x/z"),
        ("Mean of a uniform variable", "(a + b)/2"),
        ("Give an example of a mammal", "e.g. a whale or a bat"),
        ("par exemple", "for example"),
        ("What happened in 1928?", "Penicillin was discovered"),
        ("1928", "Penicillin was discovered"),
        ("podemos salir", "we can leave"),
        ("nous pourrions partir demain", "we could go away tomorrow"),
        ("Leukocyte", '"white" cell'),
        ("How does air pressure vary?", "High when the air is sinking"),
        ("Bar chart", "Chart of counts drawn as bars"),
    ],
)
def test_a_sound_card_has_no_flag(card):
    assert check_card(*card) == ()


def test_a_full_definition_that_also_points_to_a_figure_is_flagged_but_usable():
    (flag,) = check_card("Femur", "The long bone of the thigh (see figure 3).")
    assert (flag.kind, flag.blocks) == ("needs_missing_figure", False)
