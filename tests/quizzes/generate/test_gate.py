import pytest

from quizzes.generate.gate import hides_the_key
from quizzes.generate.guessers import GUESSERS, guessed

WRONG = ["A ring of coral", "A ridge of sand", "A fan of silt"]
NOUNS = ["noun"] * 4


def test_options_that_are_alike_pass():
    assert hides_the_key("glacier", ["A river of ice", *WRONG], NOUNS, frozenset())


@pytest.mark.parametrize(
    ("clue", "key", "grammars"),
    [
        ("glacier", "A river of ice that is fed by snow and creeps slowly down a valley", NOUNS),
        ("ice sheet", "A mass of ice", NOUNS),
        ("glacier", "Creeps downhill", ["verb", *NOUNS[1:]]),
        ("glacier", "a ring of  coral", NOUNS),
    ],
)
def test_a_key_marked_by_length_echo_or_grammar_or_repeated_is_refused(clue, key, grammars):
    assert not hides_the_key(clue, [key, *WRONG], grammars, frozenset())


def test_guessers_share_their_chance_among_tied_options():
    chances = dict(
        zip(GUESSERS, guessed("red fox", ["red hen", "red owl", "cow", "grey goose"], 0), strict=True)
    )
    assert chances == {
        "longest": 0,
        "shortest": 0,
        "most shared": 0.5,
        "fewest shared": 0,
        "most alike": 0.5,
        "least alike": 0,
    }
