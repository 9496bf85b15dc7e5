import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.notes.checks import check_card

PICTURE = f"![](/pictures/{'a' * 64})"
TABLE = "| ion | charge |\n|---|---|\n| Na | +1 |"
FAULTS = {
    "truncated_or_empty_back": [
        ("Mesa", " "),
        ("Mesa", "???"),
        ("Mesa", "TODO"),
        ("Three gases", "The three are neon, argon,"),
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
        ("Krebs cycle", "![the cycle](https://example.org/krebs.png)"),
        ("Which bird is it? ![](birds/7.jpg)", "A wren"),
        ("Which organ does this diagram show?", "The one labelled `B`"),
    ],
    "needs_missing_context": [
        ("What is the mass in the previous question?", "3 kg"),
        ("Tort", "See above"),
        ("_____.", "Bien sûr"),
        ("Which of the following is a metal?", "Tin"),
    ],
    "formula_missing_brackets": [
        ("Mole fraction", "a / a + b"),
        ("Odds", "p/1-p"),
        ("Sigmoid", "1/1+e^-x"),
        ("Slope", "m = y2-y1/x2-x1"),
        ("Midpoint", "a + b / 2"),
        ("Midpoint", "(a + b / 2"),
        ("Midpoint", "a + b) / 2"),
        ("Perimeter", "P = 2 * (w + h"),
        ("Hypotenuse", "c = sqrt(a^2 + b^2"),
        ("Speed", "v = (d2 - d1)) / t"),
        ("A half", r"$\frac{1}{2$"),
        ("Simplify $3(x + 2$", "$3x + 6$"),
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
        ("Unit interval", "x = [0, 1)"),
        ("Unit interval", r"$x \in (0, 1]$"),
        ("Intervalle ouvert", "I = ]0, 1["),
        ("Intervalle", "I = [0 ; 1[ et x + 1 > 0"),
        ("Sign function", r"$\left\{ \begin{matrix} 1 \\ -1 \end{matrix} \right.$"),
        ("Two lines", "a) y = x + 1 b) y = 2 * x"),
        ("Two sums", "1) 2 + 2\n2) 3 + 3"),
        ("An easy sum", "1 + 1 = 2 :)"),
        ("A hard sum", "x + y = 7 :-( sorry"),
        ("Loop header", "`for (i = 0; i < n + 1;`"),
        ("Ratio in code", "```c\nr = a / a + f(b;\n```"),
        ("Start of a call", 'name + "("'),
        ("Loam", "A soil of sand, silt and clay (good for gardens and/or lawns"),
        ("Which organ does this diagram show? " + PICTURE, "The liver"),
        ("Which of these is a wren? " + PICTURE, "The left one"),
        ("Krebs cycle", PICTURE),
        ("Krebs cycle", "See the diagram below.\n" + PICTURE),
        ("Ions", "See below.\n\n" + TABLE),
        ("Ions", "See table below.\n\n" + TABLE),
        ("Image element", '`<img src="a.png">`'),
        ("Gravity pulls _____ Earth's centre.", "every object towards the"),
        ("Tu viens demain _____", "?"),
        ("Bar chart", "Chart of counts drawn as bars"),
    ],
)
def test_a_sound_card_has_no_flag(card):
    assert check_card(*card) == ()


def test_a_full_definition_that_also_points_to_a_figure_is_flagged_but_usable():
    (flag,) = check_card("Femur", "The long bone of the thigh (see figure 3).")
    assert (flag.kind, flag.blocks) == ("needs_missing_figure", False)


@pytest.mark.parametrize(
    ("front", "back", "kind"),
    [
        ("Mesa", "A flat hill with steep sides that stands alone in dry country,", "truncated_or_empty_back"),
        ("Mammal", "e.g. a whale or a bat", "example_not_definition"),
        ("What is a mammal?", "For instance a whale or a bat", "example_not_definition"),
        ("What is humidity?", "High when it has just rained", "example_not_definition"),
        ("Mole fraction", "(moles of solute)/(solute + all solvent))", "formula_missing_brackets"),
    ],
)
def test_a_harmless_fault_is_flagged_without_blocking(front, back, kind):
    assert [(flag.kind, flag.blocks) for flag in check_card(front, back)] == [(kind, False)]


FORMULAS = st.recursive(
    st.sampled_from(["x", "y", "2", "n"]),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+*"), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(FORMULAS, st.sampled_from(["z = {}", "$z = {}$"]))
def test_a_formula_is_blocked_once_it_loses_a_closing_bracket(formula, frame):
    assert check_card("A formula", frame.format(formula)) == ()
    if ")" in formula:
        (flag,) = check_card("A formula", frame.format(formula.replace(")", "", 1)))
        assert flag.blocks
