import pytest

from quizzes.markup import to_html
from tests.support.generating import (
    choice_questions,
    concepts_of,
)

BIRDS = ["Wren", "Heron", "Puffin", "Kestrel", "Magpie"]
LANDFORMS = [
    ("Glacier", "A slow river of ice fed by packed snow."),
    ("Geyser", "A hot spring that throws up steam at intervals."),
    ("Fjord", "A deep narrow inlet between steep coastal cliffs."),
    ("Atoll", "A ring of coral that encloses a shallow lagoon."),
]


def picture(number, description=""):
    return f"![{description}](/pictures/{str(number) * 64})"


def questions(cards, about=None):
    concepts = concepts_of(cards)
    return [each.question for each in choice_questions(concepts, 0, None if about is None else {about})]


def key(question):
    return next(option.text for option in question.options if option.correct)


@pytest.mark.parametrize("front", ["{}", "Which bird is this? {}", "Name this bird\n{}", "Bird {}"])
@pytest.mark.parametrize("description", ["A {} in flight", "my{}2.png", "{}s"])
def test_a_pictured_front_is_a_stem_whose_description_hides_the_key(front, description):
    made = questions(
        [(front.format(picture(n, description.format(bird))), bird) for n, bird in enumerate(BIRDS)]
    )
    assert [key(each) for each in made] == BIRDS
    for number, question in enumerate(made):
        assert picture(number, "Picture") in question.stem
        assert BIRDS[number].lower() not in question.stem.lower()


def test_a_description_that_tells_nothing_is_kept():
    cards = [(f"Which bird is this? {picture(n, 'Seen from below')}", bird) for n, bird in enumerate(BIRDS)]
    assert 'alt="Seen from below"' in to_html(questions(cards)[0].stem)


def test_pictures_are_options_among_pictures_and_none_names_its_term():
    cards = [(bird, picture(n, "Its nest" if n else bird)) for n, bird in enumerate(BIRDS)]
    by_term, by_picture = questions(cards + LANDFORMS, about=0)
    assert key(by_term) == picture(0, "Picture")
    assert {option.text for option in by_term.options} < {picture(n, "Picture") for n in range(5)}
    assert picture(0, "Picture") in by_picture.stem
    assert key(by_picture) == "Wren"


def test_a_picture_beside_a_definition_is_left_for_the_explanation():
    dune = ("Dune", f"A ridge of loose sand piled up by the wind. {picture(1, 'A dune')}")
    question = questions([dune, *LANDFORMS], about=0)[0]
    assert key(question) == "A ridge of loose sand piled up by the wind"
    assert "<img" in to_html(question.about.explanation)


def test_an_explanation_keeps_its_list():
    dune = ("Dune", "A ridge of loose sand piled up by the wind. Shapes: 1. Crescent 2. Star")
    explanation = questions([dune, *LANDFORMS], about=0)[0].about.explanation
    assert "<ol>\n<li>Crescent</li>\n<li>Star</li>" in to_html(explanation)


@pytest.mark.parametrize("part", ["$[0, 1)$", "`a - b. Then: c`", "$x • y; z$", "`GROUP  BY x HAVING y`"])
def test_a_statement_is_never_cut_or_changed_inside_mathematics_or_code(part):
    back = f"A ridge of sand having the height {part} in wind"
    assert key(questions([("Dune", f"{back}."), *LANDFORMS], about=0)[0]) == back


def test_a_front_keeps_its_code():
    fronts = [f"What does this print?\n```python\nif True:\n    print({n} * {n})\n```" for n in range(2, 7)]
    made = questions([(front, str(n * n)) for n, front in enumerate(fronts, 2)])
    assert [key(each) for each in made] == ["4", "9", "16", "25", "36"]
    assert "if True:\n    print(2 * 2)\n</code>" in to_html(made[0].stem)


def test_a_task_is_answered_by_code_among_code():
    tasks = {
        "Show the history.": "log",
        "Upload commits.": "push",
        "Mark a release.": "tag",
        "Shelve work.": "stash",
    }
    made = questions([(task, f"```sh\ngit {verb}\n```") for task, verb in tasks.items()])
    assert {each.stem: key(each) for each in made} == {t: f"```sh\ngit {v}\n```" for t, v in tasks.items()}


def test_a_gap_is_filled_from_cards_with_as_many_gaps():
    gaps = [
        ("Bile is made in the _____.", "liver"),
        ("Insulin comes from the _____.", "pancreas"),
        ("Urine is stored in the _____.", "bladder"),
        ("Old blood cells are broken down in the _____.", "spleen"),
        ("Air passes the _____ and then the _____.", "larynx; trachea"),
    ]
    made = questions(gaps)
    assert [key(each) for each in made] == ["liver", "pancreas", "bladder", "spleen"]
    assert "Bile is made in the _____." in to_html(made[0].stem)


@pytest.mark.parametrize(
    "back",
    [
        "For instance the sand hills of the Namib",
        "(e.g. the sand hills of the Namib)",
        "Let H be the height of a hill in the Namib.",
        "Here are the main sand hills of the Namib.",
    ],
)
def test_an_example_or_a_preamble_is_never_offered_as_a_definition(back):
    made = questions([("Dune", back), *LANDFORMS])
    assert made
    assert not any("Namib" in text for each in made for text in (each.stem, *(o.text for o in each.options)))


def test_a_gap_in_everyday_speech_is_asked_only_with_a_hint():
    drill = [
        ("Je cherche mon _____ depuis hier.", "chapeau", "hat"),
        ("Tu as perdu ton _____ au parc.", "ballon", "ball"),
        ("Nous vendons un _____ rouge.", "camion", "lorry"),
        ("Vous oubliez votre _____ partout.", "manteau", "coat"),
    ]
    assert questions([(front, back) for front, back, _ in drill]) == []
    assert questions([(front.replace("_ ", "_ (noun) "), back) for front, back, _ in drill]) == []
    assert len(questions([(front.replace("_ ", f"_ ({hint}) "), back) for front, back, hint in drill])) == 4


def test_what_fills_much_the_same_sentence_is_no_wrong_option():
    gases = [("_____ is a noble gas.", "Neon"), ("_____ is a noble gas used in welding.", "Argon")]
    others = [("_____ rusts in damp air.", "Iron"), ("_____ forms diamonds.", "Carbon")]
    (question,) = questions([*gases, *others, ("_____ is a liquid metal.", "Mercury")], about=0)
    assert {option.text for option in question.options} == {"Neon", "Iron", "Carbon", "Mercury"}
