from quizzes.notes.read import read_notes
from tests.support.documents import pdf, sides


def lines(*texts, x=50, y=700, font="R"):
    return [(x, y - 12 * index, font, 10, text) for index, text in enumerate(texts)]


def test_wrapped_lines_are_joined_across_pages_without_the_running_heads():
    first = lines(
        "Comet: a lump of ice and dust that grows a tail when",
        "it nears the Sun.",
        "Nebula: a cloud of gas, some parts of which may con-",
        "dense into stars.",
        "Pulsar: a spinning neutron star whose beams sweep by",
    )
    second = lines("like those of a lighthouse.", "Quasar: the bright core of a distant galaxy.")
    pages = [
        [(50, 770, "R", 10, "Astronomy: week 2"), *page, (300, 30, "R", 10, "7")] for page in (first, second)
    ]
    notes = read_notes(pdf(*pages), "sky")
    assert notes.unit == "page"
    assert [(card.front, card.back, card.line) for card in notes.cards] == [
        ("Comet", "a lump of ice and dust that grows a tail when it nears the Sun.", 1),
        ("Nebula", "a cloud of gas, some parts of which may condense into stars.", 1),
        ("Pulsar", "a spinning neutron star whose beams sweep by like those of a lighthouse.", 1),
        ("Quasar", "the bright core of a distant galaxy.", 2),
    ]


def test_larger_type_is_a_heading_and_raised_type_a_power():
    page = [
        *[(50, 700, "B", 14, "Light year"), (50, 680, "R", 10, "Close to 10"), (116, 684, "R", 7, "13")],
        *[
            (130, 680, "R", 10, "km in all."),
            (50, 650, "B", 14, "Orbit"),
            (50, 630, "R", 10, "A closed path."),
        ],
    ]
    assert sides(pdf(page)) == [("Light year", "Close to 10¹³ km in all."), ("Orbit", "A closed path.")]


def test_a_table_keeps_its_wrapped_cells():
    page = [
        *lines("Red", "giant") + lines("A swollen star near", "the end of its life", x=200),
        *lines("Moon", y=660) + lines("Circles a planet", x=200, y=660),
        *lines("Meteor", y=640) + lines("A streak of light", x=200, y=640),
    ]
    assert sides(pdf(page)) == [
        ("Red giant", "A swollen star near the end of its life"),
        ("Moon", "Circles a planet"),
        ("Meteor", "A streak of light"),
    ]


def test_a_stacked_fraction_is_flagged_and_not_flattened_into_a_wrong_formula():
    page = [*lines("Q: What is speed?", "A: v ="), (92, 695, "R", 10, "d"), (92, 681, "R", 10, "t")]
    (card,) = read_notes(pdf(page), "a.pdf").cards
    assert [(flag.kind, flag.blocks) for flag in card.flags] == [("needs_missing_figure", True)]
